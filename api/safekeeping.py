from rollbook.api.open_campaign import Part


class Safekeeping(Part):
    """Proof that a campaign is whole, and copies of it."""
