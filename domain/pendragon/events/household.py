"""What happens to kin, animals and retainers, and how a family goes on."""

from rollbook.domain.events import Event
from rollbook.domain.pendragon.state import (
    Animal,
    Gender,
    Kin,
    Pendragon,
    Retainer,
    ThisYear,
    knight_in,
)
from rollbook.domain.state import NOBODY, Member, State, SubjectId


def _join(state: State, who: SubjectId, name: str, dependant: Kin | Animal | Retainer) -> None:
    state.cast[who] = Member(name, "pendragon", minor=True)
    dependant.born = state.year - dependant.age
    state.of(Pendragon).dependants[who] = dependant


def _part(state: State, who: SubjectId) -> None:
    state.cast[who].gone = True
    del state.of(Pendragon).dependants[who]


def _kin(state: State, who: SubjectId) -> Kin:
    if isinstance(kin := state.of(Pendragon).dependants[who], Kin):
        return kin
    raise KeyError(who)


def _move(state: State, kin: Kin, owner: SubjectId) -> None:
    if "family" not in knight_in(state, kin.owner).year.steps:
        kin.moved_in = state.year
    kin.owner = owner


class KinJoined(Event, frozen=True):
    """The base of each way that a family grows."""

    knight: SubjectId
    name: str
    relation: str
    age: int
    gender: Gender
    married: bool = False
    distant: bool = False
    house_name: bool = False

    def apply(self, state: State) -> None:
        kin = Kin(
            owner=self.knight,
            age=self.age,
            relation=self.relation,
            gender=self.gender,
            married=self.married,
            distant=self.distant,
        )
        _join(state, self.subject, self.name, kin)


class KinAdded(KinJoined, frozen=True, tag="pendragon.KinAdded"):
    pass


class ChildBorn(KinJoined, frozen=True, tag="pendragon.ChildBorn", kw_only=True):
    mother: SubjectId
    other_parent: SubjectId = NOBODY
    """The mother's spouse, where both are knights."""

    def apply(self, state: State) -> None:
        super().apply(state)
        _kin(state, self.subject).other_parent = self.other_parent


class ChildlessYear(Event, frozen=True, tag="pendragon.ChildlessYear"):
    """The subject was lost or mad all year."""


class Married(KinJoined, frozen=True, tag="pendragon.Married"):
    def apply(self, state: State) -> None:
        super().apply(state)
        knight_in(state, self.knight).years_waited = 0


class CharactersMarried(Event, frozen=True, tag="pendragon.CharactersMarried"):
    """The subject is another knight, or a relative who now joins this knight's household."""

    knight: SubjectId

    def apply(self, state: State) -> None:
        knight = knight_in(state, self.knight)
        knight.years_waited = 0
        if other := state.of(Pendragon).knights.get(self.subject):
            knight.spouse, other.spouse, other.years_waited = other.id, knight.id, 0
        else:
            kin = _kin(state, self.subject)
            _move(state, kin, knight.id)
            kin.other_parent, kin.relation = NOBODY, "spouse"
            kin.married, kin.widowed, kin.distant = True, False, False


class KnightWidowed(Event, frozen=True, tag="pendragon.KnightWidowed"):
    """By the death of another knight."""

    spouse: SubjectId
    children: tuple[SubjectId, ...] = ()
    """Those of the two who now join the subject's household."""

    def apply(self, state: State) -> None:
        knight_in(state, self.subject).spouse = knight_in(state, self.spouse).spouse = NOBODY
        for who in self.children:
            child = _kin(state, who)
            _move(state, child, self.subject)
            child.other_parent = self.spouse


class MatchSought(Event, frozen=True, tag="pendragon.MatchSought"):
    found: bool

    def apply(self, state: State) -> None:
        knight = knight_in(state, self.subject)
        knight.year.sought_match = True
        knight.years_waited += not self.found


class AnimalAdded(Event, frozen=True, tag="pendragon.AnimalAdded"):
    knight: SubjectId
    name: str
    kind: str
    age: int
    horse: bool = True

    def apply(self, state: State) -> None:
        animal = Animal(owner=self.knight, age=self.age, kind=self.kind, horse=self.horse)
        _join(state, self.subject, self.name, animal)


class RetainerAdded(Event, frozen=True, tag="pendragon.RetainerAdded"):
    knight: SubjectId
    name: str
    role: str
    age: int
    skills: dict[str, int]

    def apply(self, state: State) -> None:
        it = Retainer(owner=self.knight, age=self.age, role=self.role, skills=dict(self.skills))
        _join(state, self.subject, self.name, it)


class DependantDied(Event, frozen=True, tag="pendragon.DependantDied"):
    age: int
    why: str = ""

    def apply(self, state: State) -> None:
        _part(state, self.subject)


class DependantLeft(Event, frozen=True, tag="pendragon.DependantLeft"):
    why: str = ""

    def apply(self, state: State) -> None:
        _part(state, self.subject)


class Widowed(Event, frozen=True, tag="pendragon.Widowed"):
    def apply(self, state: State) -> None:
        if isinstance(kin := state.of(Pendragon).dependants[self.subject], Kin):
            kin.married, kin.widowed = False, True


class SuccessionDeferred(Event, frozen=True, tag="pendragon.SuccessionDeferred"):
    has_heir: bool

    def apply(self, state: State) -> None:
        knight_in(state, self.subject).succession_offered = True


class HeirSucceeded(Event, frozen=True, tag="pendragon.HeirSucceeded"):
    """The subject, newly a knight, takes the manor, household, gear and the winter so far."""

    predecessor: SubjectId
    was: SubjectId
    """Who the heir was as a relative."""
    relations: dict[SubjectId, str]
    """How each relative stands to the heir."""
    ward: bool = False

    def apply(self, state: State) -> None:
        old, heir = knight_in(state, self.predecessor), knight_in(state, self.subject)
        _part(state, self.was)
        for who, dependant in state.of(Pendragon).dependants.items():
            if dependant.owner == old.id:
                dependant.owner = heir.id
                if isinstance(dependant, Kin):
                    dependant.relation = self.relations[who]
        heir.manor, old.manor = old.manor, None
        heir.gear, old.gear = heir.gear + old.gear, []
        heir.living, heir.lords_standard = old.living, old.lords_standard
        heir.absent, heir.ward = old.absent, self.ward
        heir.year = ThisYear(list(old.year.steps), old.year.next_living)
        old.heir = heir.id
        state.cast[old.id].gone = True
        if old.id in state.preferences:
            state.preferences[heir.id] = state.preferences.pop(old.id)


class CameOfAge(Event, frozen=True, tag="pendragon.CameOfAge"):
    glory: int = 0
    """For being knighted."""

    def apply(self, state: State) -> None:
        knight = knight_in(state, self.subject)
        knight.ward = False
        knight.glory += self.glory
