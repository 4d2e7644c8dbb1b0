"""Fits a player's reason into a sentence, by how it begins. When in doubt, it is an aside."""

import re

from rollbook.projections.story.english import DETERMINERS, words

_LEADS_ON = words(
    "to for of in at by from on with against over after before while when because during as under "
    "through into across among without"
)
_SUBJECTS = words("he she they i we it")
_PAST = words(
    "ate beat bore bought broke brought built caught cut drew drove fed felt fled fought found "
    "gave held hid hit kept led left lost made met overcame paid put rode sang saw sent slew sold "
    "spoke stole stood struck swam swore took threw told tore withstood won wore"
)
_VERBS = _PAST + words(
    "is are was were has have had does did will would can could must came went fell ran"
)
_NOT_DOINGS = words(
    "bring king ring sing spring sting string swing thing wing nothing something everything "
    "anything morning evening wedding lightning viking"
)


def fitted(why: str, link: str, doer: str) -> str:
    """What follows a clause, with its leading space or comma.

    `link` is the preposition for a reason that is a thing, and `doer` is the pronoun for a deed.
    """
    said = re.sub(r"(?<=[^.])\.$", "", why)
    first, *rest = said.split() or [""]
    word = first.lower()
    if not rest or "://" in said or re.search(r"[.!?:;](\s|$)", said):
        return f" ({said})"
    run_on = f"{word} {' '.join(rest)}" if word != "i" else said
    if word in _LEADS_ON:
        return f" {run_on}"
    if word in _SUBJECTS:
        return f" when {run_on}" if _is_past(rest[0]) else f" ({said})"
    has_object = rest[0] in DETERMINERS or rest[0][0].isupper()
    if word.endswith("ing") and word not in _NOT_DOINGS and _takes(first, rest[0], has_object):
        return f" {'for' if link == 'for' else 'while'} {run_on}"
    if doer and _is_past(first) and has_object:
        return f" when {doer} {run_on}"
    if link and word in DETERMINERS and not any(it in _VERBS or _is_past(it) for it in rest):
        return f" {link} {run_on}" if first.islower() or rest[0].islower() else f" {link} {said}"
    return f" ({said})"


def _takes(verb: str, following: str, has_object: bool) -> bool:
    """`Charging Knight` is a name, and `hunting horn` a thing."""
    return following in _LEADS_ON or (has_object and (verb.islower() or following.islower()))


def _is_past(word: str) -> bool:
    return word in _PAST or (word.islower() and word.endswith("ed") and not word.endswith("eed"))
