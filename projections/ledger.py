"""Every coin that entered or left a purse."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import Struct

from rollbook.domain.events import MoneyMoved, RowFound, tag_of
from rollbook.domain.state import SubjectId
from rollbook.journal.records import Entry
from rollbook.projections.layout import hanging
from rollbook.projections.spreadsheet import Cell
from rollbook.projections.telling import Teller
from rollbook.projections.view import game_of


class Posting(Struct, frozen=True, gc=False):
    """Sums are in the game's smallest coin."""

    entry: int
    year: int
    subject: SubjectId
    game: str
    words: str
    amount: int
    balance: int


class Bookkeeper:
    def __init__(self, teller: Teller, balances: Mapping[SubjectId, int] | None = None) -> None:
        self._teller = teller
        self._balances = dict(balances or {})

    def post(self, entry: Entry) -> Iterator[Posting]:
        for event in entry.events:
            if isinstance(event, MoneyMoved):
                who, game = event.subject, game_of(tag_of(event))
                balance = self._balances[who] = self._balances.get(who, 0) + event.amount
                words = self._words(event, entry)
                yield Posting(entry.number, entry.year, who, game, words, event.amount, balance)

    def _words(self, event: MoneyMoved, entry: Entry) -> str:
        """A sum that a table brought about follows that table's row."""
        rows = (it for it in entry.events if type(it) is RowFound and it.cause == event.cause)
        told = (*rows, event) if isinstance(event.cause, str) else (event,)
        return "; ".join(filter(None, map(self._teller.phrase, told)))


def postings(history: Iterable[Entry], teller: Teller) -> Iterator[Posting]:
    bookkeeper = Bookkeeper(teller)
    return (posting for entry in history for posting in bookkeeper.post(entry))


class YearOfPurse(Struct, frozen=True):
    year: int
    opening: int
    received: int
    spent: int
    closing: int
    postings: Sequence[Posting]


def by_purse(posted: Iterable[Posting]) -> dict[SubjectId, list[YearOfPurse]]:
    purses: dict[SubjectId, list[Posting]] = {}
    for posting in posted:
        purses.setdefault(posting.subject, []).append(posting)
    return {
        who: [_totalled(year, [*lines]) for year, lines in groupby(its, lambda it: it.year)]
        for who, its in purses.items()
    }


def _totalled(year: int, lines: Sequence[Posting]) -> YearOfPurse:
    received = sum(it.amount for it in lines if it.amount > 0)
    spent = -sum(it.amount for it in lines if it.amount < 0)
    opening = lines[0].balance - lines[0].amount
    return YearOfPurse(year, opening, received, spent, lines[-1].balance, lines)


def purse_lines(years: Sequence[YearOfPurse], teller: Teller) -> Iterator[str]:
    money = teller.views[years[0].postings[0].game].money

    def signed(amount: int) -> str:
        return f"{'+' if amount > 0 else '-'}{money(abs(amount))}" if amount else ""

    rows = [("Year", "Entry", "Change", "Balance", "")]
    for it in years:
        for line in it.postings:
            year = str(it.year) if line is it.postings[0] else ""
            rows.append(
                (year, f"e{line.entry}", signed(line.amount), money(line.balance), line.words)
            )
        if it.received or it.spent:
            totals = f"In {it.year}: received {money(it.received)}, spent {money(it.spent)}"
            rows.append(("", "Total", signed(it.closing - it.opening), money(it.closing), totals))
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    for *cells, words in rows:
        lead = "".join(f"  {cell:>{size}}" for cell, size in zip(cells, widths, strict=True))
        yield from hanging(f"{lead}  ", words, teller.width, 2)


def purse_json(name: str, years: Sequence[YearOfPurse]) -> dict[str, object]:
    return {
        "name": name,
        "game": years[0].postings[0].game,
        "balance": years[-1].closing,
        "years": [
            {
                "year": year.year,
                "opening": year.opening,
                "received": year.received,
                "spent": year.spent,
                "closing": year.closing,
                "lines": [
                    {
                        "entry": it.entry,
                        "what": it.words,
                        "amount": it.amount,
                        "balance": it.balance,
                    }
                    for it in year.postings
                ],
            }
            for year in years
        ],
    }


def ledger_rows(posted: Iterable[Posting], teller: Teller) -> Iterator[Sequence[Cell]]:
    yield "entry", "year", "name", "game", "what", "amount", "balance", "purse"
    for it in posted:
        name, purse = teller.names(it.subject), teller.views[it.game].money(it.balance)
        yield it.entry, it.year, name, it.game, it.words, it.amount, it.balance, purse
