import pytest


@pytest.fixture
def ash(player):
    """A lone hero who has just set out."""
    player("hero add Ash", "expedition start Ash")
    return player
