from rollbook.api.open_campaign import Part


class Frostgrave(Part):
    """Frostgrave's actions and views."""
