"""Money, in a game whose coins Rollbook does not know."""

from rollbook.domain.kit.currency import Coin, Currency

MOST_COIN = 10**12
PURSE_NAMES = ("coin", "coins", "purse")
COIN = Currency(
    (Coin(1, "{:,} coin", "coins?"),), MOST_COIN, f"a whole number from 0 to {MOST_COIN:,}"
)
