"""A character's name beside a sum means that character."""

import pytest


@pytest.fixture
def table(player):
    player("knight add 'Sir Rodric'", "knight add 'Sir Bob the Black'", "earn rod £5")
    return player


def purses(table, options=""):
    return [table.json(f"show {who} {options}")["pence"] / 240 for who in ("rod", "bob")]


@pytest.mark.parametrize(
    "line",
    [
        "pay rod Bob £2",
        "pay rod bob £2",
        "pay rod £2 Bob",
        "pay rod to Bob £2",
        "pay rod £2 to bo",
        "pay rod Sir Bob the Black £2",
        "pay rod ransom to bob £2",
        "pay rod Bob ransom £2",
        "pay rod bob for the horse £2",
        "earn bob Rodric £2",
        "earn bob ransom from rod £2",
    ],
)
def test_what_one_knight_pays_the_other_gains(table, line):
    table(line)
    assert purses(table) == [3, 2]


@pytest.mark.parametrize(
    "words",
    ["alms", "the smith", "sir", "black horse", "ransom for Bob", '"Bob\'s ransom"', "for bo"],
)
def test_ordinary_words_are_nobody(table, words):
    table(f"pay rod {words} £2")
    assert purses(table) == [3, 0]


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        ("earn bob £1", "pay bob rod £1", 'may be short for Sir Rodric. Write "to rod"'),
        ("earn bob £1", "earn rod Bob £2", "Sir Bob the Black has £1"),
        ("earn bob £1", "pay rod Rodric £1", "the same purse"),
        ("hero add Ann", "pay rod Ann £1", "Ann is in another game"),
        ("set bob CON 0", "pay rod Bob £1", "Sir Bob the Black is dead"),
        ("knight add 'Bob the Red'", "pay rod Bob £1", "could be Sir Bob the Black or Bob the Red"),
    ],
)
def test_money_that_cannot_arrive_is_refused(table, before, line, cause):
    table(before)
    assert cause in table.refused(line)


def test_someone_with_no_purse_is_named(table):
    table("squire add rod Wat")
    assert "pays £1 (to Wat; wages)" in table("pay rod wat £1 --why wages")
    table("warband new Vesna --gold 50", "warband hire thug --name Grigor --why debt")
    assert "pays 5 gc (to Grigor)" in table("pay vesna grigor 5")


@pytest.mark.parametrize(
    ("add", "key", "moved"), [("hero add", "copper", 500), ("character add", "coin", 5)]
)
def test_heroes_and_plain_characters_pay_each_other(player, add, key, moved):
    player(f"{add} Ann --set coin=5", f"{add} Odo --set coin=0", "pay Ann Odo 5")
    assert [player.json(f"show {who}")[key] for who in ("Ann", "Odo")] == [0, moved]


def test_a_what_if_moves_both_purses_or_neither(table):
    earned = table.events()[-1]["entry"]
    table("pay rod Bob £2", f"whatif poor --at e{earned} --skip e{earned}")
    assert purses(table, "--branch poor") == [0, 0]


def test_a_what_if_never_sells_another_item_of_a_like_name(player):
    player("character add Kira --set coin=9", "buy Kira 'Rope ladder' 1", "buy Kira Rope 1")
    bought = player.events()[-1]["entry"]
    player("sell Kira rope 5", f"whatif ropeless --at e{bought} --skip e{bought}")
    assert player.json("show Kira --branch ropeless")["gear"] == ["Rope ladder"]
