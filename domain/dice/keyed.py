"""A die is a pure function of a scope's seed and a key. docs/file-format.md is its contract."""

from functools import lru_cache

from rollbook.domain.hashing import blake2b

DICE_VERSION = 1
_SPAN = 1 << 64
_new_digest = blake2b(digest_size=8).copy
_as_number = int.from_bytes


@lru_cache(maxsize=256)
def scope_seed(campaign_seed: str, scope: str) -> bytes:
    """The seed of one year, expedition or game. It tells nothing of any other."""
    return blake2b(f"{scope}\0{campaign_seed}".encode(), digest_size=16).digest()


def moment(scope: str, time: str) -> str:
    """How every key starts at one time in one scope."""
    return f"{DICE_VERSION}/{scope}/{time}/"


def is_key(text: str) -> bool:
    return text.startswith(f"{DICE_VERSION}/")


def scope_of(key: str) -> str:
    return key.split("/", 2)[1]


def stem_of(key: str) -> str:
    """The key without its occurrence."""
    return key.rpartition("#")[0]


def occasion_of(key: str) -> str:
    """Whose roll it is and what it is for, without when it was made."""
    return stem_of(key).split("/", 3)[-1]


def face(seed: bytes, key: str, reroll: int, die: int, sides: int) -> int:
    digest = _new_digest()
    digest.update(seed + (f"{key}/{reroll}/{die}" if reroll or die else key + "/0/0").encode())
    # The last partial round of faces would favour the low ones.
    while (number := _as_number(digest.digest())) >= _SPAN - _SPAN % sides:
        digest.update(b"+")
    return number % sides + 1
