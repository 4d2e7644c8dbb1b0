"""The figures of the base game, at its 1st-edition prices."""

from msgspec import Struct

from rollbook.domain.frostgrave.state import Profile

STATS = ("Move", "Fight", "Shoot", "Armour", "Will", "Health")
HOUND = "War hound"


class SoldierType(Struct, frozen=True):
    upkeep: int
    line: tuple[int, int, int, int, int, int]
    trap_sense: int = 0
    """How far this soldier lowers the Trap Number when searching."""
    tracks: bool = False

    @property
    def stats(self) -> dict[str, int]:
        return dict(zip(STATS, self.line, strict=True))


WIZARD_STATS = SoldierType(0, (6, 2, 0, 10, 4, 14)).stats

SOLDIER_TYPES = {
    HOUND: SoldierType(10, (8, 1, 0, 10, 2, 8)),
    "Thug": SoldierType(20, (6, 2, 0, 10, -1, 10)),
    "Thief": SoldierType(20, (7, 1, 0, 10, 0, 10), trap_sense=5),
    "Archer": SoldierType(50, (6, 2, 2, 11, 0, 10)),
    "Infantryman": SoldierType(50, (6, 3, 0, 11, 0, 10)),
    "Tracker": SoldierType(80, (7, 2, 2, 11, 1, 12), tracks=True),
    "Man-at-Arms": SoldierType(80, (6, 3, 0, 12, 1, 12)),
    "Treasure Hunter": SoldierType(80, (7, 4, 0, 11, 2, 12), trap_sense=5),
    "Templar": SoldierType(100, (5, 4, 0, 12, 1, 12)),
    "Barbarian": SoldierType(100, (6, 4, 0, 10, 3, 14)),
    "Apothecary": SoldierType(100, (6, 0, 0, 10, 0, 12)),
}

CREATURE_PROFILES = {
    HOUND: Profile(*(SOLDIER_TYPES[HOUND].stats[it] for it in ("Fight", "Armour", "Health")))
}
