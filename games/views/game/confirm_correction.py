"""The one way that a page changes a game's past: at once, or after a look at what it would do."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.engine.scoring.corrections import Difference
from games.models import Seat, Session
from games.services.game.corrections import Amendment, Plan, amend_session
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
    def __init__(self, amendment: Amendment, back: set[str]) -> None:
        self.amendment, self.back = amendment, back


class _NoChange(Exception):
    pass


def amend(
    request: HttpRequest,
    visit: GameVisit,
    plan: Plan,
    done: str,
    undo: str | Callable[[Session], str] = "",
) -> HttpResponse:
    """Carry out a plan and say `done`, with the address that would `undo` it."""
    made: list[Difference] = []

    def reviewed(now: Session) -> Amendment:
        made.clear()
        amendment = plan(now)
        if amendment.changes_nothing:
            raise _NoChange
        back = _answered_in(request, now, "back")
        if amendment.rewrites_history:
            # An answer holds only for the sheet and the choices whose totals were shown.
            unseen = len(back ^ _answered_in(request, now, "shown")) > 1
            if unseen or request.POST.get("reviewed") != str(now.revision):
                raise _NeedsReview(amendment, back)
        amendment = _answered(amendment, back)
        made.append(amendment.difference)
        return amendment

    fields = {name: value for name, value in request.POST.items() if name != "csrfmiddlewaretoken"}
    try:
        after = amend_session(visit.session, reviewed, visit.stamp, (request.path, fields))
    except _NeedsReview as review:
        return _review_page(request, review.amendment, review.back)
    except _NoChange:
        flash(request, "That is what the sheet already has, so nothing has changed.")
    for difference in made:
        address = undo if isinstance(undo, str) else undo(after)
        flash(request, f"{done} {_totals(difference)}".strip(), address)
    return redirect(visit.session)


def _answered_in(request: HttpRequest, session: Session, field: str) -> set[str]:
    seats = session.log.seats.items()
    return {name for name, seat in seats if request.POST.get(f"{field}_{seat.number}") == "in"}


def _answered(amendment: Amendment, back: Collection[str]) -> Amendment:
    return amendment.keeping_out(amendment.session.log.seats.keys() - back)


def _review_page(request: HttpRequest, amendment: Amendment, back: set[str]) -> HttpResponse:
    session, chosen = amendment.session, _answered(amendment, back)
    # One who stays out can be the reason why another is no longer put out.
    asked = dict.fromkeys([*amendment.brought_back, *chosen.brought_back, *chosen.kept_out])
    questions = [
        Question(
            session.log.seats[name],
            name in back,
            _answered(amendment, back - {name}).difference,
            _answered(amendment, back | {name}).difference,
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
