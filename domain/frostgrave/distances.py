"""Questions about the table, which only the player can see."""

from rollbook.domain.questions import YesNo


class IsNear(YesNo):
    matters: bool = True
    """Where no die could tell the answers apart, the default is taken without asking."""

    def is_foregone(self) -> bool:
        return not self.matters
