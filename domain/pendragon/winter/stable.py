from rollbook.domain.pendragon.dependants import leave_a_vacancy
from rollbook.domain.pendragon.effects import Dies
from rollbook.domain.pendragon.events.household import DependantDied
from rollbook.domain.pendragon.events.sheet import Aged
from rollbook.domain.pendragon.state import Animal, Knight, Pendragon
from rollbook.domain.pendragon.winter.living import lived_this_year
from rollbook.domain.play import Play

OLD_AFTER = 7


def roll_for_the_stable(play: Play, knight: Knight) -> None:
    """Each animal rolls at the age that it had during the year, and then ages."""
    for who, animal in play.state.of(Pendragon).household(knight.id, Animal).items():
        care = lived_this_year(play, knight).horses if animal.horse else 0
        row, roll = play.consult("stable", who, modifier=care - max(0, animal.age - OLD_AFTER))
        if any(row.each(Dies)):
            play.record(DependantDied(who, animal.age, cause=roll.key))
            leave_a_vacancy(play, animal)
        else:
            play.record(Aged(who, animal.age + 1, cause=roll.key))
