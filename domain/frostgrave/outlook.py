"""What searching on is likely to cost and to bring, played through the real procedures."""

from collections.abc import Iterator, Mapping
from itertools import count

from rollbook.domain.forecast import Future, Outlook
from rollbook.domain.frostgrave import battle_events as events
from rollbook.domain.frostgrave import fight_events
from rollbook.domain.frostgrave.reckoning import hindrance, search_terms
from rollbook.domain.frostgrave.roster import led_by
from rollbook.domain.frostgrave.searching import Search
from rollbook.domain.frostgrave.state import Figure, Frostgrave
from rollbook.domain.frostgrave.turns import NextTurn, StartGame
from rollbook.domain.state import NOBODY, SubjectId


def _search_on(future: Future, first: SubjectId, searches: int) -> Iterator[Mapping[str, int]]:
    """A search a turn, in this game or the next. Fights are left to the table."""
    game = led_by(future.state, first)
    if game.battle is None:
        future.do(StartGame(game.leader))
    gold, treasures = game.warband.gold, game.table.treasures
    traps = monsters = falls = runs = 0
    for _ in range(searches):
        future.do(NextTurn(NOBODY))
        if searcher := _searcher(game, first):
            for event in future.do(Search(searcher, _best_piece(game, game.figures[searcher]))):
                traps += isinstance(event, events.TrapSprung)
                falls += isinstance(event, fight_events.FigureFell)
                runs += isinstance(event, events.SoldierRan)
                if isinstance(event, events.CreaturesPlaced) and not event.friendly:
                    monsters += len(event.creatures)
        yield {
            "any trap": min(traps, 1),
            "anyone falls": min(falls, 1),
            "anyone runs": min(runs, 1),
            "traps": traps,
            "monsters": monsters,
            "treasures": game.table.treasures - treasures,
            "gold found": game.warband.gold - gold,
        }


def _searcher(game: Frostgrave, first: SubjectId) -> SubjectId | None:
    """The figure named for as long as it can, and then whoever runs the least risk."""
    able = [who for who, figure in game.figures.items() if not hindrance(figure)]
    if first in able or not able:
        return first if able else None
    return min(able, key=lambda it: search_terms(game, game.figures[it], hound=False).trap_percent)


def _best_piece(game: Frostgrave, searcher: Figure) -> str:
    """The one with the strongest clue, else a new one."""
    pieces = game.table.pieces
    clues = {
        name: it.clue
        for name, it in pieces.items()
        if it.clue and not it.searched and not (it.barred and searcher.is_soldier)
    }
    if clues:
        return max(clues, key=clues.__getitem__)
    return next(name for it in count(len(pieces)) if (name := f"Ruin {it}") not in pieces)


OUTLOOK = Outlook(
    "search",
    5,
    _search_on,
    shares=("any trap", "anyone falls", "anyone runs"),
    money=("gold found",),
)
