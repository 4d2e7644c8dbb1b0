from rollbook.api.open_campaign import Part


class Freeform(Part):
    """Any other game."""
