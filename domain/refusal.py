"""The one way to say no."""


class Refusal(Exception):
    """Something cannot be done. The message names the cause and the way out, in plain words."""
