"""Gold crowns."""

from rollbook.domain.kit.currency import Coin, Currency

MOST_GOLD = 10**9
CROWNS = Currency(
    (Coin(1, "{:,} gc", "gc|gp|gold"),), MOST_GOLD, f"a whole number from 0 to {MOST_GOLD:,}"
)
