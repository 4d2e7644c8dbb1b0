"""Turns what rows mention into effects, now that every table has its name."""

import re
from collections.abc import Iterator, Sequence

from rollbook.api.readers.found import Found, FoundRow, Link
from rollbook.api.readers.mentions import CODE, dice_in, links_in
from rollbook.api.readers.naming import key_of
from rollbook.domain.tables.ranges import read_range
from rollbook.domain.tables.table import Effect, RollDice, RollOn


class Linker:
    """A link finds a table of its own file before one that the campaign already has."""

    def __init__(
        self, found: Sequence[Found], names: Sequence[str], shelved: Sequence[str]
    ) -> None:
        self.remarks: list[str] = []
        self._names = {key_of(name): name for name in shelved}
        for callings in (_nicknames, lambda it: (it.name,), lambda it: it.aliases):
            for table, name in zip(found[::-1], names[::-1], strict=True):
                self._names |= {key_of(it): name for it in callings(table)}
        self._names.pop("", None)

    def effects(self, table: Found, name: str, row: FoundRow) -> tuple[Effect, ...]:
        text = row.wording.text
        if row.effects is not None:
            self._remark_on_other_dice(name, text, row.effects)
            return tuple(map(self._by_full_name, row.effects))
        span = read_range(str(row.roll)) if row is table.rows[-1] else None
        marked = [(link, self._target(link, name)) for link in row.wording.links]
        spoken = [(link, self._target(link, name)) for link in links_in(text, span and span[0])]
        onward = [_roll_on(link, target) for link, target in marked if target]
        for link, target in spoken:
            if not target:
                continue
            same = [place for place, it in enumerate(onward) if it.table == target]
            if not same:
                onward.append(_roll_on(link, target))
            elif len(same) == 1 and link.times > onward[same[0]].times:
                onward[same[0]] = _roll_on(link, target)  # "Roll twice on [[Treasure]]"
        for link, target in marked if any(it.firm for it, _ in marked) or onward else spoken:
            if link.firm and not target:
                self.remarks.append(
                    f'In "{name}", "{text}" rolls no further, as there is no table '
                    f'"{link.targets[0]}". Import that, then this again.'
                )
        return (*map(RollDice, dice_in(text)), *onward)

    def _target(self, link: Link, own: str) -> str | None:
        if not link.targets:
            return own
        keys = map(key_of, link.targets)
        name = next((self._names[key] for key in keys if key in self._names), None)
        return None if name == own and not link.firm else name

    def _by_full_name(self, effect: Effect) -> Effect:
        if isinstance(effect, RollOn):
            name = self._names.get(key_of(effect.table), effect.table)
            return RollOn(name, effect.times, effect.again_from)
        return effect

    def _remark_on_other_dice(self, name: str, text: str, effects: Sequence[Effect]) -> None:
        rolled = [it.dice for it in effects if isinstance(it, RollDice)]
        written = dice_in(text)
        if rolled and written and not {*map(key_of, rolled)} & {*map(key_of, written)}:
            self.remarks.append(
                f'In "{name}", "{text}" still rolls {rolled[0]}. Change its effects too.'
            )


def _roll_on(link: Link, table: str) -> RollOn:
    return RollOn(table, link.times, link.again_from)


def _nicknames(table: Found) -> Iterator[str]:
    """ "EC04 Animal Chart" also goes by "EC04", "Animal Chart" and "Animal"."""
    name = table.name
    if code := CODE.match(name):
        name = name[code.end() :]
        yield from (code[0], name)
    yield re.sub(r"(?i) (table|chart|oracle)$", "", name)
