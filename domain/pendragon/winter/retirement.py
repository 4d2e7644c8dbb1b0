from rollbook.domain.pendragon.changes import die
from rollbook.domain.pendragon.events.sheet import Aged
from rollbook.domain.pendragon.state import Knight
from rollbook.domain.pendragon.winter import survival
from rollbook.domain.play import Play


def grow_old_in_retirement(play: Play, knight: Knight) -> None:
    """House: a knight who has retired rolls for survival like distant kin, and then ages."""
    column = survival.column_at(knight.age)
    last = survival.roll_for_survival(play, knight.id, column, survival.Modifiers())
    if last.death:
        die(play, knight, "in retirement", last.roll.key)
    else:
        play.record(Aged(knight.id, knight.age + 1, cause=last.roll.key))
