from rollbook.api.open_campaign import Part


class Pendragon(Part):
    """Pendragon's actions and views."""
