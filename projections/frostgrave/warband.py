"""The warband as it stands: who is loyal, what they cost, and who is gone."""

from collections.abc import Iterator, Mapping

from rollbook.domain.frostgrave.reckoning import FIRST_TRAP_NUMBER, levels_to_spend, loyalty_percent
from rollbook.domain.frostgrave.state import Departed, Frostgrave, Warband
from rollbook.domain.names import counted
from rollbook.domain.state import State, SubjectId
from rollbook.projections.frostgrave.words import FATES, Gold, items_words, troubles
from rollbook.projections.layout import columns, sheet_lines
from rollbook.projections.view import Part, Sheet


def headline(state: State) -> str:
    warband = state.of(Frostgrave).warband
    dead = " (dead)" if state.cast[warband.wizard].gone else ""
    return (
        f"{state.name_of(warband.wizard)}{dead}, {warband.school}: "
        f"{Gold(warband.gold)}, {warband.xp:,} XP"
    )


def wages_words(game: Frostgrave) -> str:
    spare = game.warband.gold - game.wage_bill
    balance = f"{Gold(spare)} to spare" if spare >= 0 else f"{Gold(-spare)} short"
    when = "this" if game.battle else "the next"
    return f"{Gold(game.wage_bill)} after {when} game, {balance}"


def spells_words(warband: Warband) -> list[str]:
    return [
        f"{name} {it.target}" if it.target else name + (f" (-{it.eased})" if it.eased else "")
        for name, it in warband.spells.items()
    ]


def fate_words(gone: Departed) -> str:
    return FATES[gone.fate] + (f" (game {gone.game})" if gone.game else "")


def warband_lines(state: State, width: int) -> Iterator[str]:
    game = state.of(Frostgrave)
    rows = [
        (
            state.name_of(who),
            it.type,
            str(it.loyalty),
            f"{loyalty_percent(game, it)}%",
            str(it.upkeep),
            ", ".join(troubles(it)),
        )
        for who, it in game.soldiers.items()
    ]
    if rows:
        yield from columns([("", "", "loyalty", "passes", "upkeep", ""), *rows], width, "  ")
    wizard, levels = game.figures.get(game.leader), levels_to_spend(game.warband)
    parts = [
        Part("Wages", [wages_words(game)] if rows else []),
        Part("Wizard", troubles(wizard) if wizard else []),
        Part("Levels", [f"{counted(levels, 'level')} to spend"] if levels else []),
        Part("Spells", spells_words(game.warband)),
        Part("Vault", items_words(game.warband.vault)),
        Part("Gone", [f"{state.name_of(w)} {fate_words(it)}" for w, it in game.departed.items()]),
    ]
    yield from sheet_lines(Sheet("", parts), width)


def figure_json(state: State, who: SubjectId) -> Mapping[str, object]:
    game = state.of(Frostgrave)
    if gone := game.departed.get(who):
        last = {"loyalty": gone.loyalty, "fate": gone.fate, "game": gone.game}
        alive = gone.fate not in ("died", "slain")
        return {"name": state.name_of(who), "type": gone.type, "alive": alive, **last}
    it = game.figures[who]
    loyalty = {
        "loyalty": it.loyalty,
        "pass_percent": loyalty_percent(game, it),
        "upkeep": it.upkeep,
    }
    return {
        "name": state.name_of(who),
        "type": it.type,
        "alive": True,
        **(loyalty if it.is_soldier else {}),
        "stats": {stat: it.stat(stat) for stat in it.stats},
        "health": it.health,
        "standing": it.standing,
        "conditions": [ailment.condition for ailment in it.ailments],
        "injuries": it.injuries,
        "misses_next_game": it.misses_next_game,
    }


def warband_json(state: State) -> Mapping[str, object]:
    game = state.of(Frostgrave)
    warband = game.warband
    return {
        "wizard": state.name_of(game.leader),
        "school": warband.school,
        "gold": warband.gold,
        "xp": warband.xp,
        "levels_spent": warband.levels_spent,
        "levels_to_spend": levels_to_spend(warband),
        "games": game.games,
        "turn": game.battle.turn if game.battle else None,
        "trap_number": game.battle.trap_number if game.battle else FIRST_TRAP_NUMBER,
        "wage_bill": game.wage_bill,
        "spells": {name: spell.target for name, spell in warband.spells.items()},
        "items": [{"name": str(item), "kind": item.kind} for item in warband.vault],
        "soldiers": [figure_json(state, who) for who in game.soldiers],
        "departed": [figure_json(state, who) for who in game.departed],
    }
