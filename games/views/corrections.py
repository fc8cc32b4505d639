"""Correcting the past: at once with Undo, or after a look at what it would change."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games import engine
from games.engine.amending import Difference
from games.engine.checking import event_label
from games.forms.hands import HandForm, keeping_miscount
from games.forms.table import PenaltyForm, SwapForm
from games.models import Role, Session
from games.services import corrections
from games.services.corrections import Amendment, Plan
from games.views import scoreboard
from games.views.flash import flash, render_form
from games.views.roles import FORM, POST, GameVisit, in_game


class _NeedsReview(Exception):
    def __init__(self, amendment: Amendment) -> None:
        self.amendment = amendment


@in_game(Role.PLAYER, FORM)
def correct(request: HttpRequest, visit: GameVisit, event_id: int) -> HttpResponse:
    session, log = visit.session, visit.session.log
    index = log.index_of(event_id)
    if index is None:
        flash(request, "That entry has been changed. This is how the sheet stands.")
        return redirect("sheet", session.pk)
    event, label = log.record.events[index], _label(session, index)
    context = {"session": session, "event_id": event_id, "label": label}

    def save(data: dict[str, object]) -> HttpResponse:
        return _amend(
            request,
            visit,
            lambda now: corrections.plan_correction(now, event_id, data),
            f"{label} is corrected.",
            undo=reverse("restore", args=[session.pk, event_id]),
        )

    if isinstance(event, engine.Penalty):
        initial = engine.write_event(event) | {"player": log.seats[event.player].number}
        penalty = PenaltyForm(log, request.POST or None, initial=initial)
        if penalty.is_valid():
            with penalty.showing_refusals():
                return save(penalty.events()[0])
        return render_form(request, "game/correct_penalty.html", penalty, **context)
    if not isinstance(event, engine.ShownHand | engine.PointsHand):
        return redirect("history", session.pk)

    form = HandForm.stored(log, index, event)
    if request.POST:
        form = HandForm.posted(log, form.table, request.POST)
        if hand := form.event():
            try:
                return save(keeping_miscount(hand, event))
            except engine.Refusal as refusal:
                form.refuse(refusal)
    page = {
        "form": form,
        "rules": form.rules,
        "rows": [scoreboard.Row(line.seat, None, line) for line in form.lines],
        "facts": scoreboard.pad_facts(form.rules, form.as_points),
    }
    status = 422 if request.POST else 200
    return render(request, "table/correct.html", context | page, status=status)


@in_game(Role.PLAYER, POST)
def undo(request: HttpRequest, visit: GameVisit, event_id: int) -> HttpResponse:
    session = visit.session
    index = session.log.index_of(event_id)
    done = "" if index is None else f"{_label(session, index)} is undone."
    redo = reverse("restore", args=[session.pk, event_id])
    return _amend(request, visit, lambda now: corrections.plan_undo(now, event_id), done, redo)


@in_game(Role.PLAYER, POST)
def restore(request: HttpRequest, visit: GameVisit, event_id: int) -> HttpResponse:
    done = "That entry is back as it was."
    return _amend(request, visit, lambda now: corrections.plan_restore(now, event_id), done)


@in_game(Role.PLAYER, FORM)
def swap(request: HttpRequest, visit: GameVisit) -> HttpResponse:
    form = SwapForm(visit.session.log, request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            done = "The columns are swapped. Swap them again to go back."
            chosen = form.cleaned_data
            return _amend(request, visit, lambda now: corrections.plan_swap(now, **chosen), done)
    return render_form(request, "game/swap.html", form, session=visit.session)


def _amend(
    request: HttpRequest, visit: GameVisit, plan: Plan, done: str, undo: str = ""
) -> HttpResponse:
    made: list[Difference] = []

    def reviewed(now: Session) -> Amendment:
        amendment = plan(now)
        # An answer holds only for the sheet that was shown with the question.
        if amendment.rewrites_history and request.POST.get("reviewed") != str(now.revision):
            raise _NeedsReview(amendment)
        seats = now.log.seats
        back = {name for name in seats if request.POST.get(f"back_{seats[name].number}") == "in"}
        amendment = amendment.keeping_out(set(seats) - back)
        made.append(amendment.difference)
        return amendment

    fields = {name: value for name, value in request.POST.items() if name != "csrfmiddlewaretoken"}
    try:
        corrections.amend_session(visit.session, reviewed, visit.stamp, (request.path, fields))
    except _NeedsReview as review:
        return _review_page(request, review.amendment)
    for difference in made:
        flash(request, f"{done} {_totals(difference)}".strip(), undo)
    return redirect(visit.session)


def _review_page(request: HttpRequest, amendment: Amendment) -> HttpResponse:
    session, returning = amendment.session, amendment.brought_back
    context = {
        "session": session,
        "difference": amendment.keeping_out(returning).difference,
        "returning": [
            (
                session.log.seats[name],
                amendment.keeping_out(set(returning) - {name}).sheet.player(name),
            )
            for name in returning
        ],
    }
    return render(request, "game/review.html", context)


def _totals(difference: Difference) -> str:
    moved = [
        f"{change.name} {change.before.total}\u00a0→\u00a0{change.after.total}"
        for change in difference.changes
        if change.before and change.after and change.before.total != change.after.total
    ]
    return f"{', '.join(moved)}." if moved else ""


def _label(session: Session, index: int) -> str:
    events = session.record().events
    return event_label(events[index].type, sum(event.type == "hand" for event in events[:index]))
