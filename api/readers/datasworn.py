"""The oracle tables of a Datasworn package, versions 0.0.10 and 0.1.0."""

from collections.abc import Iterator

from msgspec import Struct, convert, field

from rollbook.api.readers.documents import Value
from rollbook.api.readers.found import Found, FoundRow, Link, Wording
from rollbook.api.readers.markup import from_markdown
from rollbook.domain.names import listed


class _Span(Struct):
    min: int | None = None
    max: int | None = None


class _OracleRoll(Struct):
    oracle: str | None = None
    number_of_rolls: int = 1


class _Row(_Span, kw_only=True):
    """0.0.10 has `min` and `max`, and 0.1.0 puts them in `roll`. A row with neither is a label."""

    text: str
    text2: str | None = None
    text3: str | None = None
    roll: _Span | None = None
    oracle_rolls: list[_OracleRoll] | None = None


class _Author(Struct):
    name: str


class _Source(Struct):
    title: str = ""
    authors: list[_Author] = []
    license: str | None = None
    url: str | None = None


class _Oracle(Struct):
    """A table, or a collection of them."""

    id: str = field(name="_id", default="")
    source: _Source | None = field(name="_source", default=None)
    name: str = ""
    dice: str = "1d100"
    column_labels: dict[str, str] | None = None
    rows: list[_Row] | None = None
    contents: "dict[str, _Oracle] | None" = None
    collections: "dict[str, _Oracle] | None" = None


class _Package(_Source):
    oracles: dict[str, _Oracle] = {}


def is_package(document: Value) -> bool:
    return isinstance(document, dict) and ("datasworn_version" in document or "oracles" in document)


def tables_in(document: Value) -> list[Found]:
    package = convert(document, _Package, strict=False)
    return [*_walk(package.oracles, _Oracle(), package)]


def _walk(oracles: dict[str, _Oracle], parent: _Oracle, package: _Package) -> Iterator[Found]:
    for key, oracle in oracles.items():
        if oracle.rows:
            labels = oracle.column_labels or parent.column_labels or {}
            rows = [_row(row, labels) for row in oracle.rows]
            group = parent.name.removesuffix(" Oracles")
            credit, own = _credit(package), _credit(oracle.source or package)
            yield Found(
                oracle.name or key,
                rows,
                oracle.dice,
                group=group,
                aliases=(oracle.id,),
                credit=credit,
                note="" if own == credit else own,
            )
        yield from _walk(oracle.contents or {}, oracle, package)
        yield from _walk(oracle.collections or {}, oracle, package)


def _credit(source: _Source) -> str:
    authors = f", by {listed(it.name for it in source.authors)}" if source.authors else ""
    address = f" ({source.url})" if source.url else ""
    licence = f" Licence: {source.license}" if source.license else ""
    return f"From {source.title or 'a Datasworn package'}{authors}{address}.{licence}"


def _row(row: _Row, labels: dict[str, str]) -> FoundRow:
    span = row.roll or row
    roll = None if span.min is None or span.max is None else f"{span.min} to {span.max}"
    more = (("text2", row.text2), ("text3", row.text3))
    parts = (f"{labels[key]}: {text}" if key in labels else text for key, text in more if text)
    wording = from_markdown("; ".join((row.text, *parts)))
    if row.oracle_rolls:
        links = (
            Link((it.oracle,) if it.oracle else (), it.number_of_rolls) for it in row.oracle_rolls
        )
        wording = Wording(wording.text, tuple(links))
    return FoundRow(roll, wording)
