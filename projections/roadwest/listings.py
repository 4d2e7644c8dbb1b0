"""The bestiary and the reports, for people and for scripts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from rollbook.domain.names import counted
from rollbook.domain.roadwest.canon_events import Passage
from rollbook.domain.roadwest.state import Monster, Report
from rollbook.projections.layout import Title, columns, hanging, paragraph
from rollbook.projections.roadwest.canon import report_json
from rollbook.projections.roadwest.words import credit, statistics
from rollbook.projections.view import because


class Creatures(Struct, frozen=True):
    monsters: Sequence[Monster]

    def lines(self, width: int) -> Iterable[str]:
        return columns([(it.name, statistics(it)) for it in self.monsters], width)

    def as_json(self) -> object:
        return self.monsters


class ReportList(Struct, frozen=True):
    by_number: Mapping[int, Report]

    def lines(self, width: int) -> Iterable[str]:
        rows = [
            (
                str(number),
                credit(it) + (f", revision {it.revision}" if it.revision > 1 else ""),
                counted(len(it.finds), "find"),
                because(it.status, it.reason),
            )
            for number, it in self.by_number.items()
        ]
        return columns(rows, width) if rows else ["There is no report yet."]

    def as_json(self) -> object:
        return [report_json(number, it) for number, it in self.by_number.items()]


class WrittenReport(Struct, frozen=True):
    number: int
    report: Report
    passages: Sequence[Passage]
    cautions: Sequence[str]
    """What the keeper was told of it, if it came as a file."""

    def lines(self, width: int) -> Iterator[str]:
        for it in self.passages:
            if it.style in ("title", "heading"):
                yield from map(Title, paragraph(it.text, width))
            elif it.style == "lead":
                yield from hanging("  ", it.text, width)
            else:
                yield from hanging("  - " if it.style == "item" else "    ", it.text, width)
        standing = because(f"Report {self.number} is {self.report.status}", self.report.reason)
        yield from paragraph(f"{standing}.", width)
        yield from caution_lines(self.cautions, width)

    def as_json(self) -> object:
        return {**report_json(self.number, self.report), "cautions": self.cautions}


def caution_lines(cautions: Iterable[str], width: int) -> Iterator[str]:
    return (line for it in cautions for line in hanging("  ! ", it, width))
