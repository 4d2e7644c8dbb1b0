from rollbook.commands.framework.menu import Section

MENU = Section(
    "Any other game",
    "freeform",
    ("character add", "character leave", "oracle"),
    {"character": "Add a character with statistics of your own."},
)
