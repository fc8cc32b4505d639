"""Sessions and their events."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from ninja import Router

from games import live
from games.api import shapes
from games.api.auth import actor_of, league_for, link_of, session_for
from games.api.leagues import absolute_url
from games.engine import BadRecord, read_json, read_record, write_record
from games.models import Role, Session
from games.services.errors import NotFound
from games.services.game.add_events import record_event
from games.services.game.apply_corrections import correct_event, insert_event, undo_event
from games.services.game.sessions import start_session

router = Router(tags=["sessions"])
CHANGED, CREATED = shapes.answers(200, shapes.Session), shapes.answers(201, shapes.Session)
EVENT = "/sessions/{session_id}/events/{event_id}"


@router.post(
    "/leagues/{league_id}/sessions", response=CREATED, openapi_extra=shapes.takes(shapes.Record)
)
def add_session(request: HttpRequest, league_id: str) -> JsonResponse:
    """Store a game record. Unknown names become players."""
    league = league_for(request, league_id, Role.PLAYER)
    record = read_record(read_json(request.body))
    return _answer(request, start_session(league, record, actor_of(request)), 201)


@router.get("/sessions/{session_id}", response=CHANGED)
def read_session(request: HttpRequest, session_id: str) -> JsonResponse:
    return _answer(request, session_for(request, session_id, Role.VIEWER))


@router.post(
    "/sessions/{session_id}/events", response=CREATED, openapi_extra=shapes.takes(shapes.NewEvent)
)
def add_event(request: HttpRequest, session_id: str) -> JsonResponse:
    """Add one event, last or ahead of another. A hand's `number` must be the next."""
    session, actor = session_for(request, session_id, Role.PLAYER), actor_of(request)
    event, number = _read_event(request)
    match event.pop("before", None):
        case None:
            return _answer(request, record_event(session, event, actor, number), 201)
        case int() | str() as before if not isinstance(before, bool):
            inserted = insert_event(session, _row_id(str(before)), event, actor, number)
            return _answer(request, inserted, 201)
    raise BadRecord("“before” must be the id of an event.")


@router.put(EVENT, response=CHANGED, openapi_extra=shapes.takes(shapes.Event))
def replace_event(request: HttpRequest, session_id: str, event_id: str) -> JsonResponse:
    """Correct an event. The new version has a new id."""
    session = session_for(request, session_id, Role.PLAYER)
    event, _ = _read_event(request)
    return _answer(request, correct_event(session, _row_id(event_id), event, actor_of(request)))


@router.delete(EVENT, response=CHANGED, openapi_extra=shapes.takes(None))
def remove_event(request: HttpRequest, session_id: str, event_id: str) -> JsonResponse:
    """Undo an event. It stays in the game's history."""
    session = session_for(request, session_id, Role.PLAYER)
    return _answer(request, undo_event(session, _row_id(event_id), actor_of(request)))


@router.get(
    "/sessions/{session_id}/stream",
    response=shapes.answers(200, None),
    openapi_extra={"responses": {200: {"content": {"text/event-stream": {}}}}},
)
def follow_session(request: HttpRequest, session_id: str) -> HttpResponse:
    """Server-sent events whose `id` is the revision: the current one, then each change."""
    return live.open_stream(session_for(request, session_id, Role.VIEWER), link_of(request))


def _read_event(request: HttpRequest) -> tuple[dict[str, Any], int | None]:
    event = read_json(request.body)
    if not isinstance(event, dict):
        raise BadRecord("An event is a JSON object, in curly brackets.")
    number = event.pop("number", None) if event.get("type") == "hand" else None
    if number is not None and type(number) is not int:
        raise BadRecord("“number” must be a whole number.")
    return event, number


def _row_id(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise NotFound("This game has no such entry.")
    return int(text)


def _answer(request: HttpRequest, session: Session, status: int = 200) -> JsonResponse:
    record = write_record(session.record())
    record["started"] = session.started.astimezone(session.league.zone).isoformat()
    for written, version in zip(record["events"], session.log.versions, strict=True):
        written["id"] = version.id
    answer = {
        "id": session.pk,
        "url": absolute_url(request, reverse("table", args=[session.pk])),
        "revision": session.revision,
        "discarded": session.discarded,
        "record": record,
        "sheet": session.sheet().as_json(),
    }
    return JsonResponse(answer, status=status)
