"""The entry point. Players run a command a roll, so starting and ending are kept short."""

import gc

OBJECTS_BETWEEN_COLLECTIONS = 50_000


def launch() -> None:
    # Importing makes many objects and no garbage, so this comes before the import.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    from rollbook.commands.main import main

    try:
        main()
    finally:
        gc.freeze()  # spares the interpreter a last search for garbage as it exits
