"""Does living richly help a dynasty to last? Plays the same luck both ways, and compares.

python examples/dynasties.py [DYNASTIES]
"""

import sys
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from rollbook import api

YEARS = 60


def play_a_dynasty(path: Path, seed: str, standard: str) -> tuple[int, bool]:
    """How many knights the family had, and whether one still holds the manor."""
    with api.create(path, seed=seed, year=485) as campaign:
        campaign.pendragon.add_knight("Sir Rodric")
        campaign.pendragon.add_manor("Rodric", harvest="£14")
        for decision, answer in {"marry": "yes", "succeed": "yes", "standard": standard}.items():
            campaign.prefer("Rodric", decision, answer)
        campaign.pendragon.winter(years=YEARS, auto=True)
        successions = campaign.log(types=["HeirSucceeded"]).rows()
        return 1 + len(list(successions)), bool(campaign.status().characters)


def main(dynasties: int = 20) -> None:
    with TemporaryDirectory() as folder:
        for standard in ("Ordinary", "Rich"):
            results = [
                play_a_dynasty(Path(folder, f"{standard}-{seed}.rollbook"), str(seed), standard)
                for seed in range(dynasties)
            ]
            knights, lasted = map(mean, zip(*results, strict=True))
            print(f"{standard}: {lasted:.0%} last {YEARS} years, with {knights:.1f} knights each")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
