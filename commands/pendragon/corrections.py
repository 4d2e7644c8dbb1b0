from functools import partial

from rollbook.domain.kit import fields
from rollbook.domain.kit.fields import read_number
from rollbook.domain.pendragon.corrections import MOST_GLORY, read_gender
from rollbook.domain.pendragon.kit import KIT

__all__ = ["MOST_GLORY", "correction", "read_gender", "read_number"]

correction = partial(fields.correction, KIT)
