import re
import shlex
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from rollbook.projections.story.vault import page_name


def pages():
    return {
        path.relative_to("vault").as_posix(): path.read_text("utf-8")
        for path in Path("vault").rglob("*.md")
    }


def test_each_year_character_and_hex_has_a_page_and_every_link_leads_to_one(saga):
    saga("export narrative --vault vault")
    written = pages()
    assert {f"Years/{year}.md" for year in range(508, 512)} <= set(written)
    assert "**[[Rodric]] married [[Gwen]].**" in written["Years/508.md"]
    assert "## [[511]]\n\n**[[Elaine]] died at 24" in written["Characters/Elaine.md"]
    assert "**Canon:** The Widow (Ruined Tower)" in written["Hexes/1011.md"]
    assert "[[Tamsin]] found Ruined Tower in [[1011]]" in written["Hexes/1011.md"]
    links = {it for text in written.values() for it in re.findall(r"\[\[([^]|]+)", text)}
    assert links == {Path(it).stem for it in written}
    assert not any("traitor" in text for text in written.values())


def test_names_that_would_clash_or_leave_the_folder_get_pages_of_their_own(player):
    for name in ("../../up", "CON", "Home", "508", "a:b", "x" * 60 + "1", "X" * 60 + "2"):
        player(f"character add {shlex.quote(name)}")
    player("export narrative --vault vault")
    assert {it for it in pages() if it.startswith("Characters/")} == {
        f"Characters/{it}.md"
        for it in (
            *("up", "CON (page)", "Home (character)", "508 (character)", "a b"),
            *("x" * 50, "X" * 50 + " (character)"),
        )
    }
    assert sorted(it.name for it in Path().iterdir()) == ["test.rollbook", "vault"]


@given(st.text(max_size=120))
def test_any_name_makes_a_safe_page_name(name):
    page = page_name(name)
    assert re.fullmatch(r'[^\x00-\x1f<>:"/\\|?*#^\[\].]+', page)
    assert page == page.strip()
    assert len(f"{page} (character).md".encode()) <= 255


def test_a_vault_is_brought_up_to_date_around_the_pages_that_you_wrote_or_edited(player):
    player("character add Kira", "character add Odo")
    Path("vault").mkdir()
    Path("vault/Home.md").write_text("mine")
    player("export narrative --vault vault")
    Path("vault/Characters/Odo.md").write_text("edited")
    player("note 'Kira sang.' --for Kira")
    result = player.json("export narrative --vault vault")
    assert (result["written"], result["kept"]) == (2, ["Characters/Odo.md", "Home.md"])
    assert (pages()["Home.md"], pages()["Characters/Odo.md"]) == ("mine", "edited")
    assert "Kira sang." in pages()["Characters/Kira.md"]
