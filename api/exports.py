from rollbook.api.open_campaign import Part


class Exports(Part):
    """The story and the data, for others to read."""
