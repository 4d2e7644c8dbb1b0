from rollbook.domain.roadwest.hints import Advice

WORDS = {
    Advice.ADDING_A_HERO: "Add one with: rollbook hero add NAME",
    Advice.ADDING_A_NEW_HERO: "Add a new hero with: rollbook hero add",
    Advice.ANOTHER_SKILL: "Name another with --skill.",
    Advice.ASKING_FOR_A_REVISION: (
        "Its author should run `rollbook report revise` and send it again."
    ),
    Advice.A_CREATURES_VALUES: "See: rollbook bestiary add --help",
    Advice.A_LONGER_ROAD: "Name them in order: rollbook hex road 0810 0710",
    Advice.A_SENT_FILE: "Such files come from `rollbook report send` or `rollbook report reply`.",
    Advice.A_TALE: "A tale is given with --tale TEXT.",
    Advice.A_WIDER_RANGE: "The range is a house rule: rollbook setting solo-range N",
    Advice.BUYING_ELSEWHERE: "To buy it elsewhere, add --allow --why TEXT.",
    Advice.CASTING_IN_A_FIGHT: "Cast it with: rollbook fight cast SPELL",
    Advice.CRAFTING_ON_THE_TRAIL: (
        "On the trail, crafting takes a watch: rollbook expedition craft"
    ),
    Advice.DRAFTING_A_REPORT: "One is drafted by: rollbook expedition end",
    Advice.ENDING_THE_EXPEDITION: "Close with: rollbook expedition end",
    Advice.ENDING_THE_EXPEDITION_FIRST: "Close it first with: rollbook expedition end",
    Advice.ENDING_THE_FIGHT: "Close with: rollbook fight end",
    Advice.FINDING_SOMETHING: "Finds come from: rollbook expedition survey",
    Advice.FINISHING_THE_FIGHT: "Finish it with: rollbook fight end",
    Advice.FOLLOWING_IT_ANYWAY: "To follow it all the same, add --allow.",
    Advice.GIVING_A_REASON: "Add --why TEXT.",
    Advice.GIVING_A_VERDICT: (
        "Give one with `report accept {number}` or `report reject {number}`."
    ),
    Advice.GIVING_GEAR: "The living hand things over with: rollbook give FROM TO WHAT",
    Advice.GIVING_HIT_POINTS: "Give CON and SIZ, or HP, on the sheet or by --set.",
    Advice.GIVING_VALUES: (
        "Give some of its values, like --set HP=11, or a sheet with --from FILE."
    ),
    Advice.HEALING_BY_REST: "For a watch of rest: rollbook expedition rest",
    Advice.JOINING_THE_FIGHT: "Go on with `fight auto` alone, or add foes with `fight join`.",
    Advice.JUDGING_IT_HERE: "Judge it with: rollbook report accept",
    Advice.LEAVING_OUT_THE_NUMBER: "Leave out --number.",
    Advice.LISTING_THE_REPORTS: "See them all with: rollbook report list",
    Advice.RAISING_THE_MAXIMUM: 'Raise it first: rollbook set NAME "max {pool}" {value}',
    Advice.READING_THE_MAP: "See which are left with: rollbook hex map",
    Advice.RESTING: "Take it with: rollbook expedition rest",
    Advice.SAYING_WHAT_GEAR_DOES: "Say what it does, with --damage DICE or --armour N.",
    Advice.SENDING_THE_REPORT: "Send reports with: rollbook report send",
    Advice.SETTING_OUT: "Set out with: rollbook expedition start NAME",
    Advice.SETTLING_THE_ENCOUNTER: (
        "Run it with `rollbook fight auto` or `rollbook fight start`, "
        "or record how it went with `rollbook fight end won`, `fled` or `lost`."
    ),
    Advice.STARTING_A_FIGHT: "Begin one with: rollbook fight start",
    Advice.STRIKING_OUT: "To take a find out of the canon: rollbook hex strike",
    Advice.SUBMITTING: "Hand it in first: rollbook report submit {number}",
    Advice.SURVEYING: "Add --survey.",
    Advice.THE_NEXT_TURN: "Go on with: rollbook fight next",
    Advice.WOUNDING: "For a trap or a fall: rollbook wound NAME DAMAGE",
}
