"""The one way that a page changes a game's past: at once, or after a look at what it would do."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.engine.scoring.corrections import Difference
from games.models import Seat, Session
from games.services.game.apply_corrections import apply_correction
from games.services.game.plan_corrections import Correction, Plan
from games.views.access.role_decorators import GameVisit
from games.views.common.flash_messages import flash


@dataclass(frozen=True)
class Question:
    """Whether someone who would no longer have gone out is `back`, and what each answer does."""

    seat: Seat
    back: bool
    if_out: Difference
    if_back: Difference


class _NeedsReview(Exception):
    def __init__(self, correction: Correction, back: set[str]) -> None:
        self.correction, self.back = correction, back


class _NoChange(Exception):
    pass


def correct_or_confirm(
    request: HttpRequest,
    visit: GameVisit,
    plan: Plan,
    done: str,
    undo: str | Callable[[Session], str] = "",
) -> HttpResponse:
    """Carry out a plan and say `done`, with the address that would `undo` it."""
    made: list[Difference] = []

    def reviewed(now: Session) -> Correction:
        made.clear()
        correction = plan(now)
        if correction.changes_nothing:
            raise _NoChange
        back = _answered_in(request, now, "back")
        if correction.rewrites_history:
            # An answer holds only for the sheet and the choices whose totals were shown.
            unseen = len(back ^ _answered_in(request, now, "shown")) > 1
            if unseen or request.POST.get("reviewed") != str(now.revision):
                raise _NeedsReview(correction, back)
        correction = _answered(correction, back)
        made.append(correction.difference)
        return correction

    fields = {name: value for name, value in request.POST.items() if name != "csrfmiddlewaretoken"}
    try:
        after = apply_correction(visit.session, reviewed, visit.actor, (request.path, fields))
    except _NeedsReview as review:
        return _review_page(request, review.correction, review.back)
    except _NoChange:
        flash(request, "That is what the sheet already has, so nothing has changed.")
    for difference in made:
        address = undo if isinstance(undo, str) else undo(after)
        flash(request, f"{done} {_totals(difference)}".strip(), address)
    return redirect(visit.session)


def _answered_in(request: HttpRequest, session: Session, field: str) -> set[str]:
    seats = session.log.seats.items()
    return {name for name, seat in seats if request.POST.get(f"{field}_{seat.number}") == "in"}


def _answered(correction: Correction, back: Collection[str]) -> Correction:
    return correction.keeping_out(correction.session.log.seats.keys() - back)


def _review_page(request: HttpRequest, correction: Correction, back: set[str]) -> HttpResponse:
    session, chosen = correction.session, _answered(correction, back)
    # One who stays out can be the reason why another is no longer put out.
    asked = dict.fromkeys([*correction.brought_back, *chosen.brought_back, *chosen.kept_out])
    questions = [
        Question(
            session.log.seats[name],
            name in back,
            _answered(correction, back - {name}).difference,
            _answered(correction, back | {name}).difference,
        )
        for name in asked
    ]
    context = {"session": session, "difference": chosen.difference, "questions": questions}
    return render(request, "game/confirm_correction.html", context)


def _totals(difference: Difference) -> str:
    moved = [
        f"{change.name} {change.before.total}\u00a0→\u00a0{change.after.total}"
        for change in difference.changes
        if change.before and change.after and change.before.total != change.after.total
    ]
    return f"{', '.join(moved)}." if moved else ""
