"""Adopting a rules file, and keeping its characters' sheets as it declares them."""

from collections.abc import Mapping

from msgspec.structs import replace

from rollbook.domain.dice.formula import Reckoner, Value, value_rolled
from rollbook.domain.dice.formula_reader import read_formula
from rollbook.domain.events import Cause, TableAdopted
from rollbook.domain.freeform import events
from rollbook.domain.freeform.characters import PURSE, keep_to_bounds
from rollbook.domain.freeform.sheet import DeclaredSheet
from rollbook.domain.freeform.state import Character, Freeform
from rollbook.domain.kit import tracks, trade
from rollbook.domain.kit.events import RulesAdopted
from rollbook.domain.play import Play
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request, must_be_new
from rollbook.domain.rules.outline import Amount, Outline
from rollbook.domain.state import NOBODY, State, SubjectId


def characters_of(state: State, rules: str) -> list[SubjectId]:
    return [who for who, it in state.cast.items() if it.rules == rules and not it.gone]


class AdoptRules(Request, frozen=True, tag="freeform.adopt-rules"):
    rules: str
    digest: str
    replaces: str = ""
    """The digest that had the name. A what-if that has brought its own file keeps to that."""

    def pinned(self, state: State) -> "AdoptRules":
        held = state.rules.get(self.rules)
        return replace(self, replaces=held.digest if held else "")

    def perform(self, play: Play) -> None:
        state, book = play.state, play.library.stored_rules(self.digest)
        held, players = state.rules.get(self.rules), characters_of(state, self.rules)
        if held and held.digest != self.replaces:
            raise Refusal(f"This history plays {self.rules} by another file.")
        if book.outline.amends and players:
            raise Refusal(f'"{self.rules}" is a game that is being played. Choose another name.')
        earlier = play.library.stored_rules(held.digest).tracks if held else {}
        play.record(RulesAdopted(NOBODY, self.rules, self.digest, book.outline))
        for name, digest in book.tables.items():
            if state.tables.get(name) != digest:
                play.record(TableAdopted(NOBODY, name, digest))
        for title, it in book.tracks.items():
            if title in earlier or tracks.title_of(state, title):
                continue
            if it.size:
                tracks.begin(play, NOBODY, title, it.size)
            else:
                tracks.begin_list(play, NOBODY, title, it.items)
        for who in players:
            _fill_in(play, who, book.outline)
            keep_to_bounds(play, who)


class JoinGame(Request, frozen=True, tag="freeform.join"):
    """It holds only what the player gave, so that a what-if's file can start the rest otherwise."""

    name: str
    rules: str
    stats: dict[str, int | str] = {}
    gear: tuple[str, ...] = ()
    coin: trade.Amount | None = None
    conditions: tuple[str, ...] = ()

    def perform(self, play: Play) -> None:
        state = play.state
        must_be_new(state, self.name)
        if self.rules not in state.rules:
            raise Refusal(f'There is no game called "{self.rules}" in this history.')
        outline, who = state.rules[self.rules].outline, play.new_id("character", self.name)
        if outline.amends:
            raise Refusal(f"{outline.title} is house rules for another game, and has no sheet.")
        fixed = _starts(outline, self.stats)
        play.record(events.CharacterAdded(who, self.name, fixed, self.gear, self.rules))
        for condition in (it for it in self.conditions if it in outline.conditions):
            play.record(events.ConditionGained(who, condition))
        _fill_in(play, who, outline)
        self._must_be_within_bounds(DeclaredSheet(outline, state.of(Freeform).characters[who]))
        keep_to_bounds(play, who)
        coin = self.coin
        if coin is None and outline.currency:
            coin = max(0, _start(play, who, outline, "purse", outline.currency.start)[0])
        if coin:
            trade.earn(play, PURSE, who, coin, "to start with")

    def _must_be_within_bounds(self, sheet: DeclaredSheet) -> None:
        for name, value in self.stats.items():
            if name not in sheet.outline.stats or not isinstance(value, int):
                continue
            if (held := sheet.held_to_bounds(name, value)) != value:
                raise Refusal(f"{name} cannot be {'above' if value > held else 'below'} {held:,}.")


def _starts(outline: Outline, given: Mapping[str, int | str]) -> dict[str, int | str]:
    """The values that need no working out."""
    stats = {name: it for name, it in outline.stats.items() if not it.formula}
    return {name: it.start for name, it in stats.items() if isinstance(it.start, int)} | {**given}


def _fill_in(play: Play, who: SubjectId, outline: Outline) -> None:
    """Each statistic that the sheet lacks, in order, since a start may use those before it."""
    character: Character = play.state.of(Freeform).characters[who]
    for name, stat in outline.stats.items():
        if not stat.formula and not isinstance(character.stats.get(name), int):
            value, cause = _start(play, who, outline, name, stat.start)
            play.record(events.StatSet(who, name, value, cause=cause))


def _start(
    play: Play, who: SubjectId, outline: Outline, name: str, amount: Amount
) -> tuple[int, Cause]:
    """With the roll that it came from."""
    keys: list[Cause] = [None]

    def roll(dice: str) -> Value:
        made = play.roll(dice, who, f"start: {name}", varies=True)
        keys.append(made.key)
        return value_rolled(made)

    sheet = DeclaredSheet(outline, play.state.of(Freeform).characters[who])
    return Reckoner(sheet.value, roll).number(read_formula(str(amount))), keys[-1]
