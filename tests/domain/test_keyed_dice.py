import json
from pathlib import Path
from unittest import mock

from rollbook.domain.dice import keyed
from rollbook.domain.dice.keyed import face, scope_of, scope_seed
from rollbook.domain.names import slug

# Worked out from the recipe in docs/file-format.md with coreutils' b2sum, apart from our code.
VECTORS = Path(__file__).with_name("dice_vectors.jsonl").read_text("utf-8").splitlines()


def test_a_hundred_pinned_dice_never_change():
    assert len(VECTORS) == 100
    for seed, key, reroll, die, sides, expected in map(json.loads, VECTORS):
        assert face(scope_seed(seed, scope_of(key)), key, reroll, die, sides) == expected


def test_a_hash_past_the_last_whole_round_of_faces_is_drawn_again():
    digests = [(2**64 - 1).to_bytes(8), (10).to_bytes(8)]
    with mock.patch.object(keyed, "blake2b") as hashing:
        hashing.return_value.digest.side_effect = digests
        assert face(b"", "key", 0, 0, 6) == 10 % 6 + 1
    assert hashing.call_args.args == (b"key/0/0+",)


def test_names_go_into_keys_by_a_recipe_that_never_changes():
    names = ["Sir Rodric", "Dame Élaine d'Avon!", "Bjørn_2", "Ж 𑼄𑼅"]
    assert [*map(slug, names)] == ["sir-rodric", "dame-elaine-d-avon", "bjørn-2", "Ж-𑼄𑼅"]
