import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.commands.publishing.conftest import MARKUP
from tests.player import type_command

pytestmark = pytest.mark.browser

PARTS = ("story", "sheets", "charts", "family", "map", "branches")
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        # With none on the PATH, Playwright looks for its own.
        path = next(filter(None, map(shutil.which, names)), None)
        yield playwright.chromium.launch(executable_path=path, args=QUIET.split())


@pytest.fixture
def visit(browser):
    """Opens a file offline. The test fails if the page errs, alerts or asks for anything else."""
    troubles, contexts = [], []

    def opened(path, **settings):
        contexts.append(browser.new_context(offline=True, **settings))
        page, address = contexts[-1].new_page(), Path(path).resolve().as_uri()
        page.set_default_timeout(10_000)
        for trouble in ("pageerror", "console", "dialog"):
            page.on(trouble, lambda it: troubles.append(str(it)))
        page.on("request", lambda it: it.url == address or troubles.append(it.url))
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert troubles == []


@pytest.fixture
def chronicle(saga, visit):
    saga("export chronicle --with-branch gentler -o chronicle.html")
    return lambda **settings: visit("chronicle.html", **settings)


def go_to(page, part):
    page.click(f'nav a[href="#{part}"]')
    expect(page.locator(f"#{part}")).to_be_visible()


def test_the_slider_moves_the_sheets_and_the_story(chronicle):
    page = chronicle()
    sheet = page.locator("#sheet")
    page.get_by_role("button", name="Elaine", exact=True).click()
    expect(sheet).to_contain_text("dead")
    page.get_by_label("Year").fill("0")
    expect(page.locator("#year")).to_have_text("508")
    expect(sheet).to_contain_text("Elaine, 22")
    expect(page.get_by_role("button", name="Tamsin", exact=True)).to_be_hidden()
    expect(page.locator("article.now").first).to_contain_text("The Ford")
    page.get_by_label("Year").press("ArrowRight")
    expect(sheet).to_contain_text("Elaine, 23")
    page.get_by_role("button", name="511", exact=True).click()
    expect(page.locator("#year")).to_have_text("511")


def test_before_a_characters_time_the_sheet_is_of_someone_who_was_there(chronicle):
    page = chronicle()
    page.get_by_role("button", name="Tamsin", exact=True).click()
    page.get_by_label("Year").fill("0")
    expect(page.locator("#sheet h3")).to_contain_text("Rodric")
    page.get_by_label("Year").press("End")
    expect(page.locator("#sheet h3")).to_contain_text("Tamsin")


def test_the_charts_read_out_the_values_at_the_slider(saga, chronicle):
    page = chronicle()
    go_to(page, "charts")
    titles = page.locator("figcaption").all_inner_texts()
    assert {"Glory", "Purse", "Attributes: Rodric", "Loyalty"} <= set(titles)
    reading = page.locator(".chart", has_text="Glory").locator("li b:visible").first
    for stop, year in enumerate((508, 509, 510)):
        page.get_by_label("Year").fill(str(stop))
        expect(reading).to_have_text(f"{saga.json(f'show Rodric --at {year}')['glory']:,}")


def test_the_family_tree_has_spouse_and_child(chronicle):
    page = chronicle()
    go_to(page, "family")
    rows = page.locator(".tree .who").all_inner_texts()
    assert rows[:3] == ["Rodric knight, born 487", "m. Gwen born 487", "Éowyn born 507"]


def test_a_hex_opens_its_canon_by_touch_or_key(chronicle):
    page = chronicle(**PHONE)
    go_to(page, "map")
    canon = page.locator(".hex:visible")
    expect(canon).to_have_count(0)
    page.tap('[data-hex="1011"]')
    expect(canon).to_contain_text("The Widow (Ruined Tower)")
    page.locator('[data-hex="1008"]').press("Enter")
    expect(canon).to_contain_text("Nothing has been found")


def test_branches_stand_side_by_side(chronicle):
    page = chronicle()
    go_to(page, "branches")
    expect(page.locator(".sides > div").first).to_contain_text("Elaine died at 24")
    row = page.locator("tbody", has_text="Elaine").locator("tr", has_text="Condition")
    assert row.locator("td").all_inner_texts() == ["dead", "well"]


def test_search_ignores_case_and_accents_and_leads_to_the_place(chronicle):
    page = chronicle()
    search = page.get_by_label("Search the chronicle")
    search.fill("EOWYN")
    expect(page.locator("#matches mark").first).to_have_text("Éowyn")
    search.fill("widow tamsin report")
    page.locator("#matches button", has_text="Map").click()
    expect(page.locator(".hex:visible")).to_contain_text("The Widow")
    for absent in ("traitor", ".*", "(\\"):
        search.fill(absent)
        expect(page.locator("#found")).to_have_text("No matches")
    search.fill("")
    expect(page.locator("#map")).to_be_visible()


def test_users_text_stays_text_wherever_the_script_puts_it(chronicle):
    page = chronicle()
    expect(page.locator(".prose").last).to_have_text(MARKUP)
    page.locator("#cast button").last.click()
    expect(page.locator("#sheet h3")).to_have_text(MARKUP)
    page.get_by_label("Search the chronicle").fill("<img")
    expect(page.locator("#matches mark").first).to_have_text("<img")
    expect(page.locator("img")).to_have_count(0)


def test_no_part_of_the_demo_is_wider_than_a_phone(visit):
    assert type_command("demo demo").status == 0
    page = visit("demo/chronicle.html", **PHONE)
    for part in PARTS:
        go_to(page, part)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, part


def test_the_page_is_dark_on_a_dark_screen_but_never_on_paper(chronicle):
    def brightness():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0])

    page = chronicle(color_scheme="light")
    assert brightness() > 200
    page.emulate_media(color_scheme="dark")
    assert brightness() < 50
    page.emulate_media(media="print")
    assert brightness() == 255


def test_every_part_shows_in_print_and_without_the_script(chronicle):
    printed = chronicle()
    printed.emulate_media(media="print")
    for page in (printed, chronicle(java_script_enabled=False)):
        assert [it for it in PARTS if not page.locator(f"#{it}").is_visible()] == []
        assert page.locator('[data-canon="1011"]').is_visible()
        assert page.locator("#latest h3", has_text="Tamsin").is_visible()
        assert not page.locator("#slider").is_visible()
