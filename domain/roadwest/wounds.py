"""Losing hit points, and the three choices at death."""

from rollbook.domain.events import Cause
from rollbook.domain.play import Play
from rollbook.domain.questions import Name, OneOf
from rollbook.domain.roadwest import hero_events as events
from rollbook.domain.roadwest.party import hero_of
from rollbook.domain.state import SubjectId

DEAD_AT = -10
SURVIVES_AT = 0
"""House rule: whoever escapes death is left disabled, and stable."""


def wound(play: Play, who: SubjectId, lost: int, cause: Cause = None) -> None:
    hp = hero_of(play.state, who).hp - lost
    play.record(events.HeroWounded(who, lost, hp, dying=hp <= 0, cause=cause))
    if hp <= DEAD_AT:
        face_death(play, who)


def face_death(play: Play, who: SubjectId) -> None:
    name = play.state.name_of(who)
    prompt = f"Does {name} die, survive by a twist of the story, or take a permanent injury?"
    fate = play.choose(OneOf(who, "death", prompt, ("die", "twist", "injury"), "twist"))
    cause = play.last_choice
    if fate == "die":
        play.record(events.HeroDied(who, cause=cause))
        return
    injury = ""
    if fate == "injury":
        injury = play.choose(Name(who, "lasting-injury", "What injury?", "Unnamed injury"))
    play.record(events.DeathEscaped(who, SURVIVES_AT, injury, cause=cause))
