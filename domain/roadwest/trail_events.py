"""What happens to the party on an expedition, in its watches and its fights."""

from rollbook.domain.events import Event
from rollbook.domain.names import plain
from rollbook.domain.roadwest.state import (
    Activity,
    Encounter,
    Expedition,
    Fight,
    Find,
    Foe,
    HexId,
    Monster,
    Outcome,
    RoadWest,
    Stance,
    expedition_scope,
)
from rollbook.domain.state import State, SubjectId


def _expedition(state: State) -> Expedition:
    return state.of(RoadWest).under_way


def _fight(state: State) -> Fight:
    return state.of(RoadWest).fight


class ExpeditionStarted(Event, frozen=True, tag="roadwest.ExpeditionStarted"):
    number: int
    party: tuple[SubjectId, ...]
    author: SubjectId
    hex: HexId

    def apply(self, state: State) -> None:
        game = state.of(RoadWest)
        game.expeditions = self.number
        game.expedition = Expedition(self.number, list(self.party), self.author, self.hex)


class ExpeditionEnded(Event, frozen=True, tag="roadwest.ExpeditionEnded"):
    number: int
    hex: HexId
    days: int

    def apply(self, state: State) -> None:
        state.of(RoadWest).expedition = None
        state.close_scope(expedition_scope(self.number))


class WatchBegun(Event, frozen=True, tag="roadwest.WatchBegun"):
    day: int
    watch: int
    activity: Activity
    hex: HexId

    def apply(self, state: State) -> None:
        it = _expedition(state)
        it.today = [*(it.today if self.day == it.day else ()), self.activity]
        it.day, it.watch, it.met = self.day, self.watch, []


class WeatherTurned(Event, frozen=True, tag="roadwest.WeatherTurned"):
    cell: int
    weather: str
    bad: bool = False

    def apply(self, state: State) -> None:
        it = _expedition(state)
        it.weather_cell, it.weather, it.bad_weather = self.cell, self.weather, self.bad


class PartyMoved(Event, frozen=True, tag="roadwest.PartyMoved"):
    to: HexId
    by_road: bool = False

    def apply(self, state: State) -> None:
        _expedition(state).hex = self.to


class PartyStalled(Event, frozen=True, tag="roadwest.PartyStalled"):
    hex: HexId


class PartyLost(Event, frozen=True, tag="roadwest.PartyLost"):
    def apply(self, state: State) -> None:
        _expedition(state).lost = True


class BearingsFound(Event, frozen=True, tag="roadwest.BearingsFound"):
    def apply(self, state: State) -> None:
        _expedition(state).lost = False


class HexSurveyed(Event, frozen=True, tag="roadwest.HexSurveyed"):
    hex: HexId

    def apply(self, state: State) -> None:
        surveys = _expedition(state).surveys
        surveys[self.hex] = surveys.get(self.hex, 0) + 1


class FindMade(Event, frozen=True, tag="roadwest.FindMade"):
    number: int
    find: Find

    def apply(self, state: State) -> None:
        _expedition(state).finds.append(self.find)


class CreaturesMet(Event, frozen=True, tag="roadwest.CreaturesMet"):
    encounter: Encounter
    uber: bool = False

    def apply(self, state: State) -> None:
        _expedition(state).met.append(self.encounter)


class MonsterRecorded(Event, frozen=True, tag="roadwest.MonsterRecorded"):
    monster: Monster

    def apply(self, state: State) -> None:
        state.of(RoadWest).bestiary[plain(self.monster.name)] = self.monster


class FightStarted(Event, frozen=True, tag="roadwest.FightStarted"):
    encounter: Encounter
    foes: tuple[SubjectId, ...]

    def apply(self, state: State) -> None:
        it = _expedition(state)
        foes = {foe: Foe(dict.fromkeys(it.party, Stance())) for foe in self.foes}
        it.fight = Fight(self.encounter, foes)


class InitiativeRolled(Event, frozen=True, tag="roadwest.InitiativeRolled"):
    initiative: int

    def apply(self, state: State) -> None:
        _fight(state).initiative[self.subject] = self.initiative


class RoundBegun(Event, frozen=True, tag="roadwest.RoundBegun"):
    round: int

    def apply(self, state: State) -> None:
        _fight(state).round, _fight(state).defences = self.round, {}


class TurnCame(Event, frozen=True, tag="roadwest.TurnCame"):
    def apply(self, state: State) -> None:
        _fight(state).turn = self.subject


class TurnPassed(Event, frozen=True, tag="roadwest.TurnPassed"):
    pass


class TacticChosen(Event, frozen=True, tag="roadwest.TacticChosen"):
    """One thing that a monster does in its turn, and the rule that chose it."""

    rule: str
    what: str = ""
    target: SubjectId | None = None
    unrolled: bool = False
    """The bestiary lacks the numbers, so the player must settle it."""


class FoeWarded(Event, frozen=True, tag="roadwest.FoeWarded"):
    def apply(self, state: State) -> None:
        _fight(state).foes[self.subject].warded = True


class StanceTaken(Event, frozen=True, tag="roadwest.StanceTaken"):
    foes: tuple[SubjectId, ...]
    stance: Stance
    stated: bool = False
    """The player said so, rather than someone's moving."""

    def apply(self, state: State) -> None:
        for foe in self.foes:
            _fight(state).foes[foe].stances[self.subject] = self.stance


class GroundDescribed(Event, frozen=True, tag="roadwest.GroundDescribed"):
    cover: bool
    hazard: bool

    def apply(self, state: State) -> None:
        _fight(state).cover, _fight(state).hazard = self.cover, self.hazard


class DefenceMade(Event, frozen=True, tag="roadwest.DefenceMade"):
    stopped: bool

    def apply(self, state: State) -> None:
        defences = _fight(state).defences
        defences[self.subject] = defences.get(self.subject, 0) + 1


class BlowLanded(Event, frozen=True, tag="roadwest.BlowLanded"):
    target: SubjectId
    damage: int | None
    """Before armour. None where nobody has said what the blow does."""
    armour: int = 0


class FoeWounded(Event, frozen=True, tag="roadwest.FoeWounded"):
    lost: int
    hp: int | None

    def apply(self, state: State) -> None:
        _fight(state).foes[self.subject].wounds += self.lost


class FoeFell(Event, frozen=True, tag="roadwest.FoeFell"):
    def apply(self, state: State) -> None:
        _fight(state).foes[self.subject].down = True


class ConditionGained(Event, frozen=True, tag="roadwest.ConditionGained"):
    condition: str

    def apply(self, state: State) -> None:
        _fight(state).conditions.setdefault(self.subject, []).append(self.condition)


class ConditionEnded(Event, frozen=True, tag="roadwest.ConditionEnded"):
    condition: str

    def apply(self, state: State) -> None:
        _fight(state).conditions[self.subject].remove(self.condition)


class FightEnded(Event, frozen=True, tag="roadwest.FightEnded"):
    encounter: Encounter
    outcome: Outcome
    defeated: int
    run: bool = False
    """It was played blow by blow, up to the last foe defeated."""

    def apply(self, state: State) -> None:
        it = _expedition(state)
        it.fight = None
        if self.encounter in it.met:
            it.met.remove(self.encounter)
