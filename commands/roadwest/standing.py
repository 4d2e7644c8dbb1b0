from rollbook.api.roadwest.party import OnTheTrail
from rollbook.commands.framework.console import Console


def say_where_the_party_stands(console: Console, result: OnTheTrail) -> None:
    console.say_status(result, "roadwest")
    console.keys["expedition"] = result.expedition
