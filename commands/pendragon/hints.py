from rollbook.domain.pendragon.hints import Perhaps

WORDS = {
    Perhaps.ADDING_A_KNIGHT: "Add one with: rollbook knight add NAME",
    Perhaps.ADDING_A_MANOR: "Grant one with: rollbook manor add",
    Perhaps.ADDING_AN_HEIR: "Add one with: rollbook kin add",
    Perhaps.A_MEANER_LORD: "For a meaner lord: rollbook set NAME lord {standard}",
    Perhaps.ANOTHER_STANDARD: "Name another with: rollbook set",
    Perhaps.BRINGING_BACK: "To bring the knight back: rollbook cure NAME",
    Perhaps.CHANGING_A_VALUE: "Change its value with: rollbook set",
    Perhaps.CHOOSING_IT_IN_WINTER: (
        "--later is for lost and madness. To play this one in winter: "
        "rollbook winter --choose NAME.solo={solo}"
    ),
    Perhaps.COPYING: 'Choose another name, or for more of them: rollbook npc copy "{name}"',
    Perhaps.CURING: "To cure it: rollbook cure NAME",
    Perhaps.FINISHING_THE_WINTER: "The year waits for {knights}: rollbook winter",
    Perhaps.GIVING_A_GENDER: "Give {name}'s --gender.",
    Perhaps.GIVING_A_NAME: "Give the knight a name: rollbook knight add NAME",
    Perhaps.GIVING_A_VALUE: 'Give it one with: rollbook set NAME "{stat}" VALUE',
    Perhaps.GIVING_AN_AGE: "Add --age N.",
    Perhaps.GIVING_ATTRIBUTES: "Give them with: rollbook set",
    Perhaps.HEALING: "For first aid or rest: rollbook heal NAME",
    Perhaps.MORE_LAND: "For more land, raise its harvest: rollbook manor set NAME --harvest £20",
    Perhaps.RAISING_MONEY: "Sell something, or record money with: rollbook earn",
    Perhaps.READING_THE_MANORS_OPTIONS: "For the options: rollbook manor set --help",
    Perhaps.SUCCEEDING: "To make a knight of an heir: rollbook knight succeed",
    Perhaps.WHOLE_WINTERS: (
        "--years plays whole winters for the whole table, so leave out names and --step."
    ),
}
