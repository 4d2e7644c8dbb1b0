from rollbook.commands.framework.menu import Section

MENU = Section(
    "Pendragon",
    "pendragon",
    (
        *("knight add", "knight dub", "knight succeed", "knight die", "winter", "glory", "oppose"),
        *("npc add", "npc copy", "npc remove", "melee", "inspire", "mount", "dismount", "ransom"),
        *("passion", "gear", "solo", "liege", "absent", "present", "cure", "marry"),
        *("family", "kin add", "kin lose", "kin widow", "horse add", "horse lose", "squire add"),
        *("squire lose", "manor add", "manor set"),
    ),
    {
        "knight": "Add a knight, or pass the line to an heir.",
        "npc": "Add a foe or any other NPC, copy one, or take one out.",
        "kin": "Add a relative, or lose one.",
        "horse": "Add a horse or other animal, or lose one.",
        "squire": "Add a squire or other retainer, or lose one.",
        "manor": "Grant a manor, and enter its affairs.",
    },
)
