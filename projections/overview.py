"""The whole campaign at one point."""

from rollbook.domain.state import State
from rollbook.projections.view import Views


def overview_json(state: State, views: Views) -> dict[str, object]:
    """Without the seed, clock times or file names, so that equal campaigns print equal text."""
    found: dict[str, object] = {
        "year": state.year,
        "sessions": state.sessions,
        "open_session": state.open_session,
        "settings": state.settings,
        "preferences": {state.name_of(who): its for who, its in state.preferences.items() if its},
        "tables": state.tables,
    }
    for view in views:
        found |= view.overview_json(state)
    return found


def whereabouts(state: State, branch: str) -> str:
    """`Year 512, branch main, session 3: The White Hart`."""
    words = f"Year {state.year}, branch {branch}"
    if state.open_session is None:
        return words
    return f"{words}, session {state.sessions}: {state.open_session}".removesuffix(": ")
