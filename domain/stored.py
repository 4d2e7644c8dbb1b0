"""The base of everything that is written into a campaign file."""

from msgspec import Struct


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A field from a newer release is refused, since passing over it could misread the file."""
