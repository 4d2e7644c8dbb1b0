from rollbook.commands.framework.menu import Section

_GROUPS = {
    "hero": "add craft cast equip inherit",
    "expedition": "start travel survey craft rest day name end",
    "fight": "auto start next attack cast aid join place ground hurt condition end",
    "bestiary": "add import list",
    "report": "list show submit accept reject revise send receive reply",
    "hex": "show map road strike",
    "export": "map report gazetteer",
}

MENU = Section(
    "Road West",
    "roadwest",
    [f"{first} {second}" for first, seconds in _GROUPS.items() for second in seconds.split()],
    {
        "hero": "Add a hero or an ally; craft, cast, equip and inherit.",
        "expedition": "Explore the hexes around Elmhearth, watch by watch.",
        "fight": "Run a fight, or record how one went.",
        "bestiary": "Keep the statistics of creatures.",
        "report": "Hand in, judge and exchange expedition reports.",
        "hex": "Read the map, and keep its canon.",
    },
)
