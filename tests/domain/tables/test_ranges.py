import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollbook.domain.tables.ranges import read_range, write_range


@pytest.mark.parametrize(
    ("typed", "span"),
    [
        ("7", (7, 7)),
        ("7.0", (7, 7)),
        ("01–49", (1, 49)),
        ("50 - 98", (50, 98)),
        ("99-00", (99, 100)),
        ("00", (100, 100)),
        ("00-09", (0, 9)),
        ("9-0", (9, 10)),
        ("1--3", (1, 3)),
        ("'1-2", (1, 2)),
        ('="1-2"', (1, 2)),
        ("5, 6", (5, 6)),
        ("20+", (20, None)),
        ("Over 20", (21, None)),
        ("3 or less", (None, 3)),
        ("≤3", (None, 3)),
        ("<3", (None, 2)),
        ("−2", (-2, -2)),
        ("-3 to -1", (-3, -1)),
        ("-3--1", (-3, -1)),
        ("-2–0", (-2, 0)),
    ],
)
def test_a_range_is_read_as_people_type_it(typed, span):
    assert read_range(typed) == span


@pytest.mark.parametrize("typed", ["", "wolves", "1d6", "1, 3", "1.5", "2-Jan", "01/02/2024"])
def test_other_things_are_not_ranges(typed):
    assert read_range(typed) is None


@given(st.integers(-2000, 2000), st.integers(0, 2000), st.sampled_from(["low", "high", "both"]))
def test_a_written_range_reads_back(low, width, closed):
    span = (None if closed == "high" else low, None if closed == "low" else low + width)
    assert read_range(write_range(*span)) == span


@given(st.text("0123456789-–+<>=., toorless/²٣", max_size=14) | st.text(max_size=30))
def test_any_text_is_nothing_or_a_range_with_an_end(typed):
    assert read_range(typed) != (None, None)
