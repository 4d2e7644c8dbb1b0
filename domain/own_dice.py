"""Players who always roll physical dice."""

from rollbook.domain.game import Topic
from rollbook.domain.state import State, SubjectId, kind_of

DICE, OWN = "dice", "own"
TOPIC = Topic("Who rolls for a character: their player, or the seed.", (OWN, "seed"))


def rolled_by_players(state: State, subject: SubjectId) -> set[SubjectId]:
    """Whose rolls to ask for in one character's step: a player also rolls for the household."""
    own = {who for who, saved in state.preferences.items() if saved.get(DICE) == OWN}
    if subject in own:
        own |= {who for who, it in state.cast.items() if it.minor and kind_of(who) != "npc"}
    return own
