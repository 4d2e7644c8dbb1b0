"""The stored types can only be added to."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta, defstruct

from rollbook.domain.stored import Stored
from tests.stored.schema import breaches, pinned, roots, schema


def test_nothing_that_was_stored_has_changed():
    assert breaches(pinned(), schema(roots())) == []


def test_every_addition_is_pinned():
    assert sorted(schema(roots()) - pinned()) == [], "run: make schema"


def event(*fields, tag="Fell", name="Fell"):
    return schema({"event": [defstruct(name, fields, bases=(Stored,), frozen=True, tag=tag)]})


FEET, HURT = ("feet", int), ("hurt", bool, False)


@pytest.mark.parametrize(
    "changed",
    [
        event(FEET, ("hurt", bool, True)),
        event(FEET),
        event(("feet", str), HURT),
        event(("feet", Annotated[int, Meta(le=10)]), HURT),
        event(("feet", Literal[1, 2]), HURT),
        event(("yards", int), HURT),
        event(FEET, ("onto", str), HURT),
        event(FEET, HURT, tag="Tumbled"),
    ],
)
def test_a_change_to_a_default_field_type_or_tag_is_a_breach(changed):
    assert breaches(event(FEET, HURT), changed)


@pytest.mark.parametrize(
    "grown",
    [
        event(FEET, HURT, ("onto", str, "")),
        event(("feet", int | None), HURT),
        event(FEET, HURT, name="Tumbled"),
        event(FEET, HURT) | event(FEET, tag="Jumped"),
    ],
)
def test_an_addition_or_a_renamed_class_is_none(grown):
    assert breaches(event(FEET, HURT), grown) == []
