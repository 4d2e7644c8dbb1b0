"""Foundry VTT's RollTable, as versions 9 to 13 export it."""

from itertools import accumulate, pairwise

from msgspec import Struct, convert, field

from rollbook.api.readers.documents import Value
from rollbook.api.readers.found import Found, FoundRow, Link, Wording
from rollbook.api.readers.markup import from_foundry, without_html


class _Result(Struct, rename="camel"):
    range: tuple[int, int] | None = None
    weight: int = 1
    text: str | None = None
    name: str | None = None
    description: str | None = None
    document_uuid: str | None = None
    document_collection: str | None = None
    document_id: str | None = None
    collection: str | None = None
    result_id: str | None = None


class _RollTable(Struct):
    results: list[_Result]
    id: str | None = field(name="_id", default=None)
    name: str = ""
    formula: str | None = None
    description: str | None = None


def is_roll_table(document: Value) -> bool:
    return isinstance(document, dict) and "results" in document


def table_in(document: Value) -> Found:
    table = convert(document, _RollTable, strict=False)
    if not table.formula and len({result.range for result in table.results}) == 1:
        # A table that was never normalised has only its weights.
        ends = accumulate((result.weight for result in table.results), initial=0)
        for result, (before, last) in zip(table.results, pairwise(ends), strict=True):
            result.range = (before + 1, last)
    # Foundry draws every result whose range holds the total, so those of one range are one row.
    drawn: dict[tuple[int, int] | int, list[Wording]] = {}
    for place, result in enumerate(table.results):
        drawn.setdefault(result.range or place, []).append(_wording(result))
    rows = [
        FoundRow(
            None if isinstance(span, int) else f"{span[0]} to {span[1]}",
            Wording(
                "; ".join(it.text for it in together),
                tuple(link for it in together for link in it.links),
            ),
        )
        for span, together in drawn.items()
    ]
    return Found(
        table.name,
        rows,
        (table.formula or "").strip(),
        aliases=(table.id,) if table.id else (),
        note=without_html(table.description or ""),
    )


def _wording(result: _Result) -> Wording:
    parts = [from_foundry(it) for it in (result.name, result.description or result.text) if it]
    text = ": ".join(dict.fromkeys(part.text for part in parts if part.text))
    links = [link for part in parts for link in part.links]
    address = (result.document_uuid or "").split(".")
    if "RollTable" in (*address, result.document_collection, result.collection):
        key = address[-1] or result.document_id or result.result_id or ""
        links.append(Link((parts[0].text if parts else key, key)))
    return Wording(text, tuple(links))
