"""The rule of every reader: each filled cell or line is used, or listed as left out, with why.

A source is cut into pieces by `Account.piece`. A piece starts as not understood, so a reader that
forgets one, or has no case for it, cannot drop it in silence.
"""

from collections.abc import Iterable

from msgspec import Struct

NOT_UNDERSTOOD = "not understood"


class Piece(Struct, frozen=True, eq=False, gc=False):
    """A cell, a line or an entry. Two with the same words are still two."""

    text: str
    place: str
    """Where its writer would look for it: "line 4", "line 4, cell 2", "Skills!B4"."""


class LeftOut(Struct, frozen=True):
    place: str
    text: str
    reason: str


class Account:
    """The last word on a piece stands, so what was used can still be left out with its table."""

    def __init__(self) -> None:
        self._reasons: dict[Piece, str] = {}

    def piece(self, text: str, place: str) -> Piece:
        """A blank one needs no accounting for."""
        piece = Piece(text, place)
        if text:
            self._reasons[piece] = NOT_UNDERSTOOD
        return piece

    def use(self, *pieces: Piece) -> None:
        self._settle(pieces, "")

    def leave_out(self, reason: str, *pieces: Piece) -> None:
        """The reason reads after the piece's words: "it is a comment"."""
        self._settle(pieces, reason or NOT_UNDERSTOOD)

    def is_untouched(self, piece: Piece) -> bool:
        return self._reasons.get(piece) == NOT_UNDERSTOOD

    def left_out(self) -> list[LeftOut]:
        """In the order in which the pieces were cut."""
        return [LeftOut(it.place, it.text, why) for it, why in self._reasons.items() if why]

    def _settle(self, pieces: Iterable[Piece], reason: str) -> None:
        self._reasons.update((it, reason) for it in pieces if it.text)
