"""Standing orders: which watch the party takes next when nobody says. All are house rules."""

from collections.abc import Callable

from rollbook.domain.names import find
from rollbook.domain.play import Policy
from rollbook.domain.refusal import Refusal
from rollbook.domain.roadwest import party
from rollbook.domain.roadwest.hexes import is_hex, read_hex
from rollbook.domain.roadwest.land import SURVEYS_TO_BE_SAFE, Land, land_of
from rollbook.domain.roadwest.state import HexId, RoadWest
from rollbook.domain.roadwest.watches import Rest, Survey, Travel, WatchStep
from rollbook.domain.state import NOBODY, State

EXPLORE, STAY, HOME = ORDERS = ("explore", "stay", "home")


def read_orders(typed: str) -> str:
    return read_hex(typed) if typed.strip()[:1].isdigit() else find(typed, ORDERS, "order")


def standing_orders(state: State, policy: Policy) -> str:
    """Orders pick the requests, so no rule asks for them and `--choose` is read here."""
    leader = party.leader(state)
    chosen = policy.given.get((leader, "orders")) or policy.given.get((NOBODY, "orders"))
    return read_orders(chosen or state.preferences.get(leader, {}).get("orders", EXPLORE))


def next_watch(state: State, orders: str) -> WatchStep:
    """Go where the orders say, survey there, and rest in the last watch or with nothing to do."""
    expedition, land = party.expedition_of(state), land_of(state)
    here = expedition.hex
    if expedition.must_rest or not party.able(state):
        return Rest(NOBODY)
    if orders == EXPLORE:
        route = _route(land, here, _needs_surveys(state, land))
    else:
        goal = HexId(orders) if is_hex(orders) else land.home if orders == HOME else here
        if not (route := _route(land, here, lambda hex: hex == goal)):
            raise Refusal(land.bar_to_survey(goal) or f"There is no way to {goal}.")
    surveying = bool(route) and orders != HOME and not land.bar_to_survey(route[-1])
    if len(route) > 1:
        return Travel(NOBODY, route[1], survey=surveying and len(route) == 2)
    return Survey(NOBODY) if surveying else Rest(NOBODY)


def _needs_surveys(state: State, land: Land) -> Callable[[HexId], bool]:
    """Whether a hex would still not be Safe, were every report that is waiting accepted."""
    game = state.of(RoadWest)
    waiting = [it.surveys for it in game.reports.values() if it.status in ("draft", "submitted")]
    tallies = [land.surveys, game.under_way.surveys, *waiting]
    return lambda hex: (
        hex != land.home
        and land.in_range(hex)
        and sum(tally.get(hex, 0) for tally in tallies) < SURVEYS_TO_BE_SAFE
    )


def _route(land: Land, start: HexId, is_goal: Callable[[HexId], bool]) -> list[HexId]:
    """The fewest steps to a goal, with roads tried first. Empty if there is none."""
    routes, reached = [[start]], {start}
    for route in routes:
        if is_goal(route[-1]):
            return route
        for step in (*land.roads_from(route[-1]), *land.steps_from(route[-1])):
            if step not in reached:
                reached.add(step)
                routes.append([*route, step])
    return []
