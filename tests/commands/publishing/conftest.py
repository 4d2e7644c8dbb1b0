import shlex

import pytest

MARKUP = '</script><img src=x onerror="alert(1)"> **[[a]]** {{ 7*7 }} `b` #tag'


@pytest.fixture
def saga(player):
    """Three games from 508 to 511, a second branch, a secret, and text that looks like markup."""
    quoted = shlex.quote(MARKUP)
    player(
        'session start "The Ford"',
        "knight add Rodric --age 21",
        "knight add Elaine --age 21",
        "marry Rodric Gwen --age 21",
        "kin add Rodric Éowyn daughter --age 1",
        'note "Rain fell on the ford."',
        "glory Rodric 120 --why 'held the ford'",
        'note "I was afraid." --for Rodric --in-character',
        'note "The earl is a traitor." --secret',
        "session end",
        "winter --auto --years 3",
        "branch gentler",
        "switch main",
        "knight die Elaine --why 'of a fever'",
        "earn Rodric £7",
        "hero add Tamsin --set Navigate=60 --set Survival=65",
        "expedition start Tamsin",
        "expedition travel 1011 --survey --dice 2,31,40,70,55,12,9",
        f'expedition name "The Widow" --tale {quoted}',
        "expedition end",
        "report submit 1",
        "report accept 1",
        "warband new Vesna --school Sigilist --gold 70",
        "warband recruit --fee 5 --name Stoat --dice 8 --auto",
        f"game start {quoted}",
        "game end --auto",
        f"character add {quoted}",
        f"note {quoted}",
    )
    return player
