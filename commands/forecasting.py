"""Thousands of futures, on every core."""

import os
import signal
from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct, json
from typer import Option

from rollbook.commands import games, lookup, terminal
from rollbook.commands.declare import Who, command
from rollbook.commands.desk import Desk
from rollbook.domain.forecast import Forecast, Future
from rollbook.domain.names import counted
from rollbook.domain.play import Policy
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import State, SubjectId
from rollbook.domain.tables.table import Table
from rollbook.projections.forecast import Report, forecast_json

MOST_RUNS = 10_000_000
MOST_PERIODS = 200
MOST_BATCHES = 100
RUNS_WORTH_A_PROCESS = 50


class Errand(Struct, frozen=True):
    """All that another process needs to play some futures."""

    state: bytes
    own_tables: dict[str, Table]
    game: str
    who: SubjectId
    periods: int
    policies: tuple[Policy, ...]

    def play(self, runs: range) -> Forecast:
        outlook, forecast = games.verbs_of(self.game).outlook(), Forecast()
        for run in runs:
            futures = [
                Future(games.RULES.read_state(self.state), self._shelf, policy, run)
                for policy in self.policies
            ]
            forecast.add([[*outlook.live(it, self.who, self.periods)] for it in futures])
            forecast.heeded |= futures[0].heeded
            forecast.excuse = forecast.excuse or futures[0].excuse
        return forecast

    def _shelf(self, state: State, name: str) -> Table:
        return self.own_tables.get(name) or games.built_in_table(name)


@command(
    ("file", "branch", "at", "json", "auto", "choose"),
    "forecast Rodric --years 20 --choose standard=Rich",
)
def forecast(
    desk: Desk,
    name: Who,
    periods: Annotated[
        int | None,
        Option(
            "--years", "--days", "--searches", metavar="N", min=1, max=MOST_PERIODS, help="How far."
        ),
    ] = None,
    runs: Annotated[
        int, Option(metavar="N", min=1, max=MOST_RUNS, help="How many futures.")
    ] = 1000,
    cores: Annotated[int | None, Option(metavar="N", min=1, help="Default: all.")] = None,
) -> None:
    """Play many futures, and give the odds. Records nothing.

    Years for a knight, days for a hero's party, searches for a warband. With --choose, compares
    that policy with the default on the same luck.
    """
    state, who = desk.state, desk.find(name)
    game = state.cast[who].game
    outlook = games.verbs_of(game).outlook()
    given = lookup.given_answers(state, desk.options.choose or ())
    policies = (Policy(given, auto=True, lenient=True), *([Policy(auto=True)] if given else []))
    own_tables = {table: desk.campaign.table(state, table) for table in state.tables}
    errand = Errand(json.encode(state), own_tables, game, who, periods or outlook.periods, policies)
    desk.close()  # An open database must not be carried into other processes.

    result = Forecast()
    for part in in_parts(errand, runs, cores or _cores()):
        result.absorb(part)
        terminal.PROGRESS(result.runs, runs)
    for _, key in given:
        if key not in result.heeded:
            cause = result.excuse or "That decision never came up."
            raise Refusal(f"No future could follow your choice of {key}. {cause}")
    choice = ", ".join(desk.options.choose or ())
    money = games.VIEWS[game].money
    reach = f"{counted(runs, 'future')} of {counted(errand.periods, outlook.unit)}"
    desk.say(f"{state.name_of(who)}: {reach}", bold=True)
    first = state.year if outlook.unit == "year" else 1
    desk.say_lines(Report(result, outlook, money).lines(first, choice, desk.width))
    desk.give(lambda: forecast_json(result, outlook, first))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parts(errand: Errand, runs: int, cores: int) -> Iterator[Forecast]:
    """A run's luck comes from its number alone, so how runs are shared out changes nothing."""
    yield errand.play(range(1))  # A refusal shows at once, and the tables load before any fork.
    size = -(-runs // MOST_BATCHES)
    batches = [range(start, min(start + size, runs)) for start in range(1, runs, size)]
    processes = min(cores, MOST_BATCHES, runs // RUNS_WORTH_A_PROCESS)
    if processes < 2:
        yield from map(errand.play, batches)
        return
    from multiprocessing import Pool

    with Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap_unordered(errand.play, batches)
