"""Advice in the pages' own words."""

from droidbay.refusals import Blocker, Refusal, Remedy

REMEDIES: dict[str, str] = {
    Remedy.RESTORE_BACKUP: "The GM can pick a backup and press Restore.",
    Remedy.CHOOSE_BACKUP: "The Table page lists them.",
    Remedy.CHECK_FILE: "If it happens again, restore a backup on the Table page.",
    Remedy.CHOOSE_CAMPAIGN: "Open or make a campaign on the Start page.",
    Remedy.CHOOSE_OR_RESTORE: "Open another on the Start page. If this was one, restore a backup.",
    Remedy.NAME_WORKER: "Tick one or more of the party, or choose a specialist.",
    Remedy.WAIT_OR_QUEUE: 'Wait for it, pause it, or press "Queue it".',
    Remedy.FEWER_HOURS: 'Take fewer hours a day, wait for it, pause it, or press "Queue it".',
    Remedy.FINISH_OR_QUEUE: 'Finish or cancel it, or press "Queue it".',
    Remedy.USE_OWN_RULES: "A character's page has the actions that it can take.",
    Remedy.TYPE_ROLLS_IN_ORDER: "Type one roll in each box. Droidbay rolls for an empty one.",
}


def worded(problem: Blocker | Refusal) -> str:
    return problem.worded(REMEDIES)
