"""Articles, plurals, numbers and short names."""

import re
from functools import lru_cache

from inflection import ordinalize, pluralize, singularize

from rollbook.projections.story.facts import Noun


def words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_NUMBERS = words("no one two three four five six seven eight nine ten eleven twelve")
_ORDINALS = words("first second third fourth fifth sixth seventh eighth ninth tenth")
DETERMINERS = words("a an another the some his her their its my our your this that these those")
_UNCOUNTED = words(
    "ale armor armour bread clothing cloth coal equipment food gear gold grain iron jewellery "
    "leather loot mail meat money oil plate salt silk silver treasure water wine wood wool"
)
_COMMON_GEAR = words(
    "axe backpack bedroll blanket bow cloak club crossbow dagger hammer hauberk helm helmet horn "
    "knife lance lantern mace map ring rope saddle shield sling spear staff sword tent torch"
)
"""These take an article even with a capital, as a sheet may give them."""
BEASTS = words("bear boar bull dragon griffin hart hound lion serpent stag wolf worm wyrm wyvern")
_CALLINGS = words(
    "abbot archer bandit bishop captain champion chief chieftain earl giant guard herald hermit "
    "housecarl king knight merchant monk ogre outlaw pict priest queen raider robber saxon "
    "sheriff steward thane troll warlord warrior witch"
)
_SHORT_CALLINGS = {*BEASTS, *_CALLINGS} - {"knight"}
_PLURALS = {"thief": "thieves", "shaman": "shamans", "undead": "undead", "deer": "deer"}
"""Where `inflection` is wrong."""
_HEAD = re.compile(r"(.*?)([^\W\d_]+)((?:[ -](?:of|at|in|from|with|for)[ -].*| \(.*)?)")
_SOUNDS_A_VOWEL = re.compile(r"(?i)(?!uni[^nmd]|us[eu]|eu|ewe|one\b)[aeiouàáâéèê]|hono|heir|hour")
_TITLED = re.compile(r"(?:Sir|Dame|Lady) (?!of |the )(.+?)(?: (?:of|the|de|ap|le) .+)?")


def number_word(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"


def ordinal_word(number: int) -> str:
    return _ORDINALS[number - 1] if 0 < number <= len(_ORDINALS) else ordinalize(number)


def how_often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times) or f"{number_word(times)} times"


@lru_cache(maxsize=1024)
def plural(noun: str) -> str:
    """Of its head word: `potions of healing`, `men-at-arms`."""
    if not (parts := _HEAD.fullmatch(noun)):
        return noun
    before, head, after = parts.groups()
    return f"{before}{_PLURALS.get(head) or pluralize(head)}{after}"


@lru_cache(maxsize=1024)
def indefinite(noun: str) -> str:
    """`an axe`; but `Excalibur`, `arrows`, `wine` and `his father's sword` as they are."""
    parts, first = _HEAD.fullmatch(noun), noun.partition(" ")[0]
    if not parts or first.lower() in (*DETERMINERS, *_NUMBERS) or not noun[0].isalpha():
        return noun
    head = parts[2].lower()
    if not noun[0].islower() and (head not in _COMMON_GEAR or "'" in noun or parts[3]):
        return noun
    is_plural = head.endswith(("s", "men")) and not head.endswith(("ss", "us"))
    if head in _UNCOUNTED or (is_plural and singularize(head) != head):
        return noun
    return with_article(noun)


def with_article(noun: str) -> str:
    return f"{'an' if _SOUNDS_A_VOWEL.match(noun) else 'a'} {noun}"


def _uncapitalised(noun: str) -> str:
    return noun.lower() if noun.lower() in _COMMON_GEAR else noun


def definite(noun: str) -> str:
    """`the well`; but `Landmark`, `tower 2` and `the old mill` as they are."""
    noun = _uncapitalised(noun)
    first, last = words(noun)[0], words(noun)[-1]
    is_bare = noun[0].islower() and first not in DETERMINERS and last.isalpha() and len(last) > 1
    return f"the {noun}" if is_bare else noun


def quantity(noun: Noun) -> str:
    word = _uncapitalised(noun.word)
    if noun.number == 1:
        return indefinite(word)
    first, _, rest = word.partition(" ")
    if first in ("a", "an"):
        return f"{number_word(noun.number)} {plural(rest)}"
    if first in DETERMINERS or not word[0].isalpha():
        return f"{word} {how_often(noun.number)} over"
    return f"{number_word(noun.number)} {plural(word)}"


def as_called(name: str) -> str:
    """`the Saxon Chief`, for someone who goes by what they are."""
    parts = words(name.lower())
    is_a_description = parts[-1] in (*BEASTS, *_CALLINGS) and not {*parts} & {*DETERMINERS}
    return f"the {name}" if is_a_description and not _TITLED.fullmatch(name) else name


def short_name(name: str) -> str:
    """`Rodric` for `Sir Rodric of Winterbourne`. Only a title shows which word is the name."""
    if name.startswith("the ") and (last := words(name)[-1]).lower() in _SHORT_CALLINGS:
        return f"the {last}"
    titled = _TITLED.fullmatch(name)
    return titled[1] if titled else name
