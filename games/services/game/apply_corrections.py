"""Carrying out a correction: planned with no lock held, and then stored."""

from concurrent.futures import Future

from games.models import Session
from games.queries.game.event_log_cache import cached_log, changed_since
from games.services.database.league_writes import Actor, key_is_used
from games.services.game.add_events import EventData, require_next
from games.services.game.plan_corrections import (
    Correction,
    Plan,
    live_index,
    plan_correction,
    plan_insertion,
)
from games.services.game.sessions import change_session, fresh_session
from games.services.game.store_corrections import store_corrections


def apply_correction(
    session: Session, plan: Plan, actor: Actor, asked: tuple[object, ...] = ()
) -> Session:
    """Carry out a plan. `asked` tells one request from another.

    A long game takes a while to plan for, so that is done before taking the lock, and again under
    it only if the game has changed in between.
    """
    seen, outcome = fresh_session(session.league, session.pk), Future[Correction]()
    if not (actor.key and key_is_used(session.league, actor)):
        cached_log(seen).sheet  # noqa: B018 (cached for `change_session`)
        try:
            outcome.set_result(plan(seen).final())
        except Exception as objection:
            outcome.set_exception(objection)

    def change(current: Session) -> None:
        planned = outcome.done() and not changed_since([seen])
        correction = outcome.result() if planned else plan(current).final()
        store_corrections([correction], actor.device)
        current.log = correction.session.log

    return change_session(session, actor, asked, change)


def correct_event(session: Session, event_id: int, data: EventData, actor: Actor) -> Session:
    asked = ("correct", event_id, data)
    return apply_correction(session, lambda now: plan_correction(now, event_id, data), actor, asked)


def insert_event(
    session: Session, before_id: int, data: EventData, actor: Actor, number: int | None = None
) -> Session:
    """A hand's `number`, if given, must be one more than the hands that there are."""

    def plan(now: Session) -> Correction:
        require_next(now.log, number)
        return plan_insertion(now, before_id, data)

    return apply_correction(session, plan, actor, ("insert", before_id, data, number))


def undo_event(session: Session, event_id: int, actor: Actor) -> Session:
    """Undo that one event, whatever it was entered with."""

    def plan(now: Session) -> Correction:
        return Correction(now, [now.log.versions[live_index(now, event_id)]])

    return apply_correction(session, plan, actor, ("undo", event_id))
