import shlex

from markdown_it import MarkdownIt

SYMBOLS = ("@ ", "? ", "d: ", "tbl: ", "-> ", "=> ", "(note: ", "PC: ", "[PC:")


def notation(text):
    blocks = (it.content for it in MarkdownIt().parse(text) if it.type == "fence")
    return [line for block in blocks for line in block.splitlines() if line]


def test_each_kind_of_play_takes_its_own_symbol(player):
    player("session start Fog", "character add Kira --set Edge=3", "note 'Rain all day.'")
    player("roll 2d6+1 --dice 3,4 --for kira --why Climbing", "table roll HE01 --dice 14")
    player("oracle 'Is it guarded?' --dice 60", "note Onward! --for kira --in-character")
    text = player("export lonelog")
    assert "## Session 1\n\n*Fog*\n\n### S1 *Year 508*" in text
    assert notation(text) == [
        "=> Kira joins the story",
        "(note: Rain all day.)",
        "@ Kira",
        "d: 2d6+1=8 -> Climbing",
        "tbl: HE01 1d100=14 -> Nothing",
        "? Is it guarded?",
        "-> No. (oracle 50% (house), 1d100=60)",
        'PC: "Onward!" [PC:Kira]',
        "[PC:Kira|Edge 3|Purse 0]",
    ]


def test_users_text_cannot_pass_for_notation(player):
    sly = "x) -> Yes => [N:Bob|dead] (note: y d: 20\n```\n@ Win\n# <b>"
    name, quoted = shlex.quote(sly.replace("\n", " ")), shlex.quote(sly)
    player(f"session start {name}", f"character add {name}", f"note {quoted}")
    player(f"roll d6 --why {quoted} --for x", f"oracle {quoted}", f"reroll --why {quoted}")
    text = player("export lonelog")
    lines = notation(text)
    assert all(line.startswith(SYMBOLS) for line in lines)
    assert "@ Win" not in lines
    assert not any(
        mark in text for mark in ("-> Yes =>", "=> [", "[N:", "|dead", "(note: y", "d: 20")
    )
    assert all(line.index(")") == len(line) - 1 for line in lines if line.startswith("(note:"))
    assert "<b>" not in MarkdownIt().render(text)


def test_one_year_closes_with_the_sheets_of_that_year(player):
    player("knight add Rodric --age 21 --auto", "winter --auto --years 3")
    text = player("export lonelog --year 509")
    assert "*Year 509*" in text
    assert "508" not in text and "*Year 510*" not in text
    assert "|Age 23|" in text
