"""What changed from one edition of a league's standings to the next, where that is known.

`League.trail` has the latest steps, newest first, each as `new:subject:old`. An edition that was
made without a step breaks the trail, and then anything may have changed.
"""

from django.db.models import F, TextField, Value
from django.db.models.functions import Concat, Left

from games.models.base import ID_LENGTH, new_id
from games.models.league.leagues import League

# The subject of a step that changed no game. That of any other is its game's id.
SEASONS = "seasons"
STEPS_KEPT = 40


def next_edition(subject: str) -> dict[str, object]:
    """The columns of a league in which nothing but this subject has changed."""
    edition = new_id()
    trail = Concat(
        Value(f"{edition}:{subject}:"),
        F("edition"),
        Value(" "),
        F("trail"),
        output_field=TextField(),
    )
    return {"edition": edition, "trail": Left(trail, STEPS_KEPT * 3 * (ID_LENGTH + 1))}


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
