"""Words for the events that every game shares."""

from rollbook.domain import events
from rollbook.domain.events import DiceRolled, Event
from rollbook.projections.view import Beat, Names, View


class SharedView(View):
    def roll_label(self, roll: DiceRolled, names: Names) -> str:
        return "" if roll.purpose == "free roll" else super().roll_label(roll, names)

    def beat(self, event: Event, names: Names) -> Beat | None:
        if not isinstance(event, events.RowFound):
            return None
        whom = f" {names(event.subject)}" if event.subject else ""
        return Beat(f'The table "{event.table}" gave{whom}: {event.text}')

    def phrase(self, event: Event, names: Names) -> str | None:
        match event:
            case events.RowFound(text=text, origin=origin):
                return f"{text} (house)" if origin == "house" else text
            case events.ReasonGiven(why=why):
                return why
            case events.CampaignBegun(year=year):
                return f"The campaign begins in {year}."
            case events.SeedChosen():
                return "The dice are seeded."
            case events.YearTurned(to=year):
                return f"The year turns to {year}."
            case events.SessionStarted(number=number, title=title):
                return f"Session {number} begins{f': {title}' if title else '.'}"
            case events.SessionEnded(number=number):
                return f"Session {number} ends."
            case events.PreferenceSaved(key=key, answer=answer):
                return f"from now on, {key} is {answer}"
            case events.PreferenceDropped(key=key):
                return f"no standing answer to {key}"
            case events.SettingChanged(key=key, value=value):
                return f"The setting {key} is now {value}."
            case events.TableAdopted(table=table):
                return f'The table "{table}" is in use from now on.'
        return None
