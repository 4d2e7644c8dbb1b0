import re

import pytest
from playwright.sync_api import expect

from tests.browser.reader import go_to, slide_to

pytestmark = pytest.mark.browser


def test_the_trees_have_the_people_and_the_marks_that_family_prints(saga, chronicle):
    saga("knight add Bedwyr", "kin add Rodric Kay brother --age 19", "knight die Rodric --auto")
    saga("knight succeed Rodric Éowyn --auto")
    page = chronicle()
    go_to(page, "family")
    drawn = page.locator(".tree .who").all_inner_texts()

    def words(line):
        return re.findall(r"\w+", line.removeprefix("m. "))

    assert [*map(words, drawn)] == [*map(words, saga("family").splitlines())]
    assert "Éowyn ward, born 507 succeeded Rodric in 511" in drawn
    assert drawn[-1].startswith("Bedwyr knight")


def test_those_not_yet_born_at_the_slider_are_marked_and_can_still_be_read(demo):
    go_to(demo, "family")
    gwladys = demo.locator(".tree li", has_text="Gwladys")
    expect(gwladys).to_contain_class("unborn")
    expect(gwladys.locator(".who")).to_have_css("opacity", "1")
    slide_to(demo, 498 - 485)
    expect(gwladys).not_to_contain_class("unborn")
