from rollbook.api.open_campaign import Part


class RoadWest(Part):
    """Road West's actions and views."""
