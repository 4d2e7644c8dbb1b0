from rollbook.api.open_campaign import Part


class Querying(Part):
    """Ledgers, search and SQL."""
