"""The map with each hex's canon, for the chronicle and the vault."""

from rollbook.domain.names import listed
from rollbook.domain.state import State, SubjectId
from rollbook.projections.roadwest.canon import Credited, Hex, canon_of
from rollbook.projections.roadwest.maps import svg_map
from rollbook.projections.view import Atlas, Part, Sheet


def atlas_of(state: State) -> Atlas:
    canon = canon_of(state)
    return Atlas(svg_map(canon), {SubjectId(f"hex:{id}"): _page(it) for id, it in canon.items()})


def _page(hex: Hex) -> Sheet:
    parts = [
        Part("Canon", [*map(_with_its_tale, hex.canon)]),
        Part("Unconfirmed", [*map(_with_its_tale, hex.unconfirmed)]),
        Part("Roads", [f"To {listed(sorted(hex.roads))}."] if hex.roads else []),
    ]
    return Sheet(f"Hex {hex.id}, {hex.standing}", parts)


def _with_its_tale(it: Credited) -> str:
    return f"{it} {it.find.tale}".strip()
