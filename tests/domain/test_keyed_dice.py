import json
from hashlib import blake2b
from pathlib import Path

from rollbook.domain.dice.keyed import face, scope_of, scope_seed
from rollbook.domain.names import slug

# Worked out from the recipe in docs/file-format.md with coreutils' b2sum, apart from our code.
VECTORS = Path(__file__).with_name("dice_vectors.jsonl").read_text("utf-8").splitlines()


def test_a_hundred_pinned_dice_never_change():
    assert len(VECTORS) == 100
    for seed, key, reroll, die, sides, expected in map(json.loads, VECTORS):
        assert face(scope_seed(seed, scope_of(key)), key, reroll, die, sides) == expected


def test_a_hash_past_the_last_whole_round_of_faces_is_drawn_again():
    """With these sides only one round fits, so about every other hash is past it."""
    sides, redrawn = 2**63 + 1, 0
    for key in map(str, range(20)):
        message = f"seed{key}/0/0".encode()
        while (number := int.from_bytes(blake2b(message, digest_size=8).digest())) >= sides:
            message, redrawn = message + b"+", redrawn + 1
        assert face(b"seed", key, 0, 0, sides) == number + 1
    assert redrawn


def test_names_go_into_keys_by_a_recipe_that_never_changes():
    names = ["Sir Rodric", "Dame Élaine d'Avon!", "Bjørn_2", "Ж 𑼄𑼅"]
    assert [*map(slug, names)] == ["sir-rodric", "dame-elaine-d-avon", "bjørn-2", "Ж-𑼄𑼅"]
