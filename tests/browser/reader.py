"""What a reader does with the chronicle."""

from playwright.sync_api import expect

PARTS = ("story", "sheets", "charts", "family", "map", "branches")


def phone(width=320):
    return {"viewport": {"width": width, "height": 640}, "is_mobile": True, "has_touch": True}


def go_to(page, part):
    page.click(f'nav a[href="#{part}"]')
    expect(page.locator(f"#{part}")).to_be_visible()


def slide_to(page, stop):
    page.locator("#slider").fill(str(stop))


def to_latest(page):
    page.get_by_role("button", name="Latest", exact=True).click()


def search(page, words):
    page.get_by_label("Search the chronicle").fill(words)
    return page.locator("#matches button")
