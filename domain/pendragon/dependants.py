"""Adding to a household, and taking from it."""

from zlib import crc32

from rollbook.domain.names import plain
from rollbook.domain.pendragon.changes import living_knight
from rollbook.domain.pendragon.events import household as events
from rollbook.domain.pendragon.events.goods import MoneyPaid
from rollbook.domain.pendragon.lists import named_in
from rollbook.domain.pendragon.state import Gender, Kin, Knight, Pendragon
from rollbook.domain.pendragon.trade import able_to_pay
from rollbook.domain.play import Play
from rollbook.domain.questions import Name
from rollbook.domain.refusal import Refusal
from rollbook.domain.requests import Request
from rollbook.domain.state import SubjectId

ADULT_AT = 18
HORSE_AGE = 4


def new_dependant(play: Play, knight: Knight, kind: str, name: str) -> SubjectId:
    """The whole family is its owner, so that ids do not lengthen with each generation."""
    return play.state.new_id(kind, name, knight.line)


def must_be_unmarried(play: Play, knight: Knight) -> None:
    if spouse := play.state.of(Pendragon).spouse_of(knight.id):
        names = map(play.state.name_of, (knight.id, spouse))
        raise Refusal("{} is already married to {}.".format(*names))


def must_be_adult(name: str, age: int) -> None:
    if age < ADULT_AT:
        raise Refusal(f"{name} is {age}, and only adults marry: {ADULT_AT} or more.")


def ask_a_name(
    play: Play, knight: Knight, gender: Gender, key: str, prompt: str
) -> tuple[str, bool]:
    """The name, and whether it is the one that a house list suggested."""
    table = "names-for-women" if gender == "female" else "names-for-men"
    names = named_in(play, table)
    # No die is rolled: nobody owns a d30, and a suggestion must not use up a typed face.
    start = crc32(f"{knight.line} {play.state.year}".encode()) % len(names)
    in_turn = names[start:] + names[:start]
    unused = (it for it in in_turn if "~" not in new_dependant(play, knight, "kin", it))
    suggested = next(unused, in_turn[0])
    name = play.choose(Name(knight.id, key, prompt, suggested))
    return name, name == suggested and play.table(table).origin == "house"


def add_animal(play: Play, knight: Knight, name: str, kind: str, age: int, horse: bool) -> None:
    who = new_dependant(play, knight, "horse" if horse else "animal", name)
    play.record(events.AnimalAdded(who, knight.id, name, kind, age, horse))


def _must_be_new_here(play: Play, knight: Knight, name: str) -> None:
    for who, dependant in play.state.of(Pendragon).dependants.items():
        if dependant.owner == knight.id and plain(play.state.name_of(who)) == plain(name):
            raise Refusal(f"That household already has a {name}. Choose another name.")


class AddKin(Request, frozen=True, tag="pendragon.add-kin"):
    name: str
    relation: str
    age: int
    gender: Gender = ""
    married: bool = False
    distant: bool = False

    def perform(self, play: Play) -> None:
        knight = living_knight(play.state, self.subject)
        _must_be_new_here(play, knight, self.name)
        if self.relation == "spouse":
            must_be_unmarried(play, knight)
        if married := self.married or self.relation == "spouse":
            must_be_adult(self.name, self.age)
        who = new_dependant(play, knight, "kin", self.name)
        play.record(
            events.KinAdded(
                who,
                knight.id,
                self.name,
                self.relation,
                self.age,
                self.gender,
                married,
                self.distant,
            )
        )


class AddAnimal(Request, frozen=True, tag="pendragon.add-animal"):
    name: str
    kind: str
    age: int = HORSE_AGE
    horse: bool = True
    price: int = 0

    def perform(self, play: Play) -> None:
        knight = able_to_pay(play, self.subject, self.price)
        _must_be_new_here(play, knight, self.name)
        add_animal(play, knight, self.name, self.kind, self.age, self.horse)
        if self.price:
            play.record(MoneyPaid(knight.id, -self.price, f"buying {self.name}"))


class AddRetainer(Request, frozen=True, tag="pendragon.add-retainer"):
    name: str
    role: str
    age: int
    skills: dict[str, int]

    def perform(self, play: Play) -> None:
        knight = living_knight(play.state, self.subject)
        _must_be_new_here(play, knight, self.name)
        who = new_dependant(play, knight, "retainer", self.name)
        play.record(
            events.RetainerAdded(who, knight.id, self.name, self.role, self.age, self.skills)
        )


class RemoveDependant(Request, frozen=True, tag="pendragon.remove-dependant"):
    died: bool
    why: str = ""

    def perform(self, play: Play) -> None:
        dependant = play.state.of(Pendragon).dependants.get(self.subject)
        if dependant is None:
            raise Refusal(f"{play.state.name_of(self.subject)} is in no household.")
        if self.died:
            play.record(events.DependantDied(self.subject, dependant.age, self.why))
        else:
            play.record(events.DependantLeft(self.subject, self.why))


class Widow(Request, frozen=True, tag="pendragon.widow"):
    def perform(self, play: Play) -> None:
        kin = play.state.of(Pendragon).dependants.get(self.subject)
        if not isinstance(kin, Kin) or not kin.married:
            raise Refusal(f"{play.state.name_of(self.subject)} is not married.")
        if kin.relation == "spouse":
            raise Refusal("A knight's spouse is widowed when the knight dies.")
        play.record(events.Widowed(self.subject))
