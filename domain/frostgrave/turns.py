"""The start of a game, and of each turn."""

from rollbook.domain.frostgrave import battle_events as events
from rollbook.domain.frostgrave import fight_events
from rollbook.domain.frostgrave.chance import set_course
from rollbook.domain.frostgrave.combat import resists
from rollbook.domain.frostgrave.reckoning import ACTIONS_A_TURN, FIRST_TRAP_NUMBER
from rollbook.domain.frostgrave.roster import between_games, in_game, keep_time, led_by
from rollbook.domain.frostgrave.state import Creature, Figure, Frostgrave
from rollbook.domain.frostgrave.terrain import set_out
from rollbook.domain.play import Play
from rollbook.domain.requests import Request
from rollbook.domain.state import NOBODY, SubjectId

FOG_DRIFT = 6


class StartGame(Request, frozen=True, tag="frostgrave.start-game"):
    title: str = ""

    def perform(self, play: Play) -> None:
        game = led_by(play.state, self.subject)
        between_games(game, "start another")
        play.record(events.GameStarted(self.subject, game.games + 1, FIRST_TRAP_NUMBER, self.title))
        for who, figure in game.figures.items():
            if figure.misses_next_game:
                play.record(events.FigureSatOut(who))


class NamePieces(Request, frozen=True, tag="frostgrave.name-pieces"):
    pieces: tuple[str, ...]

    def perform(self, play: Play) -> None:
        in_game(play)
        for piece in self.pieces:
            set_out(play, piece)


class NextTurn(Request, frozen=True, tag="frostgrave.next-turn"):
    def perform(self, play: Play) -> None:
        """Lost actions are given up, the hallucinating try to clear their heads, and fog drifts."""
        battle, game = in_game(play), play.state.of(Frostgrave)
        play.record(events.TurnBegun(NOBODY, battle.turn + 1))
        keep_time(play)
        standing = {who: it for who, it in game.figures.items() if it.is_on_table}
        bodies: dict[SubjectId, Figure | Creature] = {**standing, **battle.living}
        for who, body in bodies.items():
            if body.actions_owed:
                play.record(fight_events.ActionsLost(who, min(body.actions_owed, ACTIONS_A_TURN)))
        for who, figure in standing.items():
            if figure.has("hallucinating"):
                _fight_the_visions(play, who)
        for _ in range(battle.fogs):
            set_course(play, NOBODY, "fog", FOG_DRIFT)


def _fight_the_visions(play: Play, who: SubjectId) -> None:
    attack = resists(play, who, 0)
    if attack.hit:
        set_course(play, who, "figure")
    else:
        play.record(fight_events.ConditionEnded(who, "hallucinating", cause=attack.cause))
