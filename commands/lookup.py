"""From what a player typed to the file, character or answer that they meant."""

import os
import re
from collections.abc import Container, Iterable, Mapping
from pathlib import Path

from rollbook.commands import games
from rollbook.domain.names import best_matches, find, listed
from rollbook.domain.refusal import Refusal
from rollbook.domain.state import NOBODY, State, SubjectId, kind_of


class NoCampaign(Refusal):
    pass


def campaign_path(given: Path | None) -> Path:
    if named := given or os.environ.get("ROLLBOOK_FILE"):
        return Path(named)
    found = sorted(path for path in Path().glob("*.rollbook") if path.is_file())
    if not found:
        raise NoCampaign(
            "There is no campaign in this folder. Start one with `rollbook init NAME.rollbook`, "
            "name one with -f, or see an example with `rollbook demo`."
        )
    if len(found) > 1:
        raise Refusal(
            f"This folder holds {listed(map(str, found))}. Pick one with -f, or set ROLLBOOK_FILE."
        )
    return found[0]


def new_campaign_path(typed: Path) -> Path:
    return typed if typed.suffix or typed.exists() else Path(f"{typed}.rollbook")


def subject(
    state: State,
    typed: str,
    *kinds: str,
    among: Container[SubjectId] | None = None,
    places: Mapping[SubjectId, str] | None = None,
) -> SubjectId:
    """Among equally good matches, main characters come before minor, then the living first.

    `Owain#2` is the second of that name.
    """
    names = {who: it.name for who, it in state.cast.items() if not kinds or kind_of(who) in kinds}
    names = {who: name for who, name in names.items() if among is None or who in among}
    names |= places or {}
    what = kinds[0] if kinds else "character"
    numbered = None if typed in names.values() else re.fullmatch(r"(.+)#([0-9]{1,4})", typed)
    typed = numbered[1] if numbered else typed
    known = dict.fromkeys(names.values())
    matches = best_matches(typed, known) or [find(typed, known, what)]

    def rank(who: SubjectId) -> tuple[bool, bool]:
        member = state.cast.get(who)
        return (member.minor, member.gone) if member else (True, False)

    fitting = [who for who, name in names.items() if name in matches]
    best = [who for who in fitting if rank(who) == min(map(rank, fitting))]
    name = find(typed, dict.fromkeys(names[who] for who in best), what)
    namesakes = [who for who in fitting if names[who] == name]
    if numbered and 1 <= int(numbered[2]) <= len(namesakes):
        return namesakes[int(numbered[2]) - 1]
    if numbered or len(best) > 1:
        choices = (f"{name}#{namesakes.index(who) + 1}" for who in best)
        raise Refusal(
            f"Say which {name}, counting in the order they came: {listed(choices, 'or')}."
        )
    return best[0]


def topic_key(typed: str, answer: str | None) -> str:
    """The decision's key, checked with its answer as far as can be before it comes up."""
    name, colon, detail = typed.partition(":")
    topics = games.topics()
    name = find(name.strip(), topics, "decision")
    if answer is not None and topics[name].options:
        find(answer, topics[name].options, f"answer to {name}")
    return f"{name}{colon}{detail.strip()}".lower()


def given_answers(state: State, choices: Iterable[str]) -> dict[tuple[SubjectId, str], str]:
    given = {}
    for choice in choices:
        whose_key, answer = assignment(choice, "--choose", "standard=Rich")
        whose, _, key = whose_key.rpartition(".")
        given[subject(state, whose) if whose else NOBODY, topic_key(key, answer)] = answer
    return given


def assignment(typed: str, option: str, example: str) -> tuple[str, str]:
    key, _, value = typed.partition("=")
    if not key.strip() or not value.strip():
        raise Refusal(f'{option} takes a name and a value, like {example}, not "{typed}".')
    return key.strip(), value.strip()
