"""What changed from one edition of a league's standings to the next, where that is known.

`League.trail` has the latest steps, newest first, each as `new:subject:old`. An edition that was
made without a step breaks the trail, and then anything may have changed.
"""

from games.models.league.leagues import League

# The subject of a step that changed no game. That of any other is its game's id.
SEASONS = "seasons"
STEPS_KEPT = 40


def changed_since(edition: str, league: League) -> set[str] | None:
    """The subjects of the steps from an edition to the league's; None if any step is unknown."""
    subjects, reached = set[str](), league.edition
    # What follows the last space is nothing, or a step cut short.
    for step in league.trail.split(" ")[:-1]:
        new, subject, old = step.split(":")
        if reached == edition or reached != new:
            break
        subjects.add(subject)
        reached = old
    return subjects if reached == edition else None
