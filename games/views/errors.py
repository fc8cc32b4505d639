"""Pages for when something cannot be done. None of them reads the database."""

import logging

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from games.engine import Refusal
from games.services.errors import status_of

logger = logging.getLogger(__name__)


def problem(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        code = {400: "bad_request", 404: "not_found"}.get(status, "server_error")
        return JsonResponse({"code": code, "message": message}, status=status)
    context = {"title": title, "message": message, "retry": status == 503 and request.POST}
    return render(request, "errors/problem.html", context, status=status)


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    title = "Nothing was changed" if request.method == "POST" else "That cannot be opened"
    return problem(request, status_of(refusal), title, refusal.message)


def not_saved(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.error("The database failed: %s", error)
    title = "Not saved" if request.method == "POST" else "The scores cannot be read just now"
    advice = "The server's disk is full, or it has lost its database. Try again soon."
    return problem(request, 503, title, advice)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if request.path.startswith("/api/"):
        return problem(request, 404, "", "The API has no such address. See /api/v1/docs.")
    return render(request, "errors/no_invitation.html", status=404)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = (
        "The server could not read that, or does not know the address that you used. "
        "Whoever runs it can name that address in SCOREKEEPER_URL."
    )
    return problem(request, 400, "That did not work", advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "That page was out of date, or cookies are off. Go back, reload it and try again."
    return problem(request, 403, "Not saved", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "The fault is ours, and is in the server's log. Go back and try again."
    return problem(request, 500, "Something went wrong", advice)
