from rollbook.commands.framework.menu import Section

MENU = Section(
    "Frostgrave",
    "frostgrave",
    (
        *(f"warband {it}" for it in ("new", "recruit", "hire", "dismiss", "show", "loyalty")),
        *(f"warband {it}" for it in ("cast", "spell", "level", "sell", "name", "use", "cure")),
        *(f"game {it}" for it in ("start", "turn", "show", "search", "treasure", "terrain")),
        *(f"game {it}" for it in ("loyalty", "escape", "attack", "kill", "wound", "heal", "fall")),
        *(f"game {it}" for it in ("place", "profile", "end")),
    ),
    {
        "warband": "Found a warband, recruit, cast, sell and spend levels.",
        "game": "Play a solo game: turns, searches, loyalty and fights.",
    },
)
