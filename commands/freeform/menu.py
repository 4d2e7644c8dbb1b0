from rollbook.commands.menu import Section

MENU = Section(
    "Any other game",
    {
        "character add": "freeform.playing:add",
        "count": "freeform.playing:count",
        "oracle": "freeform.playing:oracle",
    },
    {"character": "Add a character with statistics of your own."},
)
