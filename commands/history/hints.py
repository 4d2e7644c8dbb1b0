from rollbook.api.hints import Consider

WORDS = {
    Consider.A_WHAT_IF: "For an earlier one, use: rollbook whatif",
    Consider.ITS_OWN_BRANCH: "Name its own with --branch.",
    Consider.LISTING_EVENT_TYPES: "`rollbook log --json` shows each event's type.",
    Consider.READING_THE_ROLLS: "`rollbook log` shows the rolls.",
    Consider.SAYING_WHERE_IT_BEGINS: "Give --at, or an entry to leave out with --skip.",
}
