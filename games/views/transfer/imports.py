"""Data in: spreadsheets and game records for a league."""

from collections.abc import Mapping
from urllib.parse import urlencode

from django.db.models import Count, Max, Min, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import capfirst

from games.engine import Refusal
from games.forms.transfer.import_choices import read_upload
from games.forms.transfer.uploads import PASTED, SheetUploadForm
from games.jobs import imports as importing
from games.jobs.runner import start_job
from games.models import League, Role
from games.models.jobs import Job
from games.models.transfer import Import, ImportedChange, Upload
from games.services.access.rate_limits import count_upload
from games.services.transfer.undo_import import is_short_to_undo
from games.services.transfer.uploads import keep_upload
from games.transfer.questions import Questions
from games.transfer.read_file import is_quick_to_read
from games.views.access.device_cookie import client_address, device_digest
from games.views.access.role_decorators import FORM, POST, Visit, in_league, public
from games.views.common.flash_messages import flash
from games.views.common.form_pages import render_form
from games.views.site.job_progress import follow_job

QUICK_GAMES = 1_000
_TOKENS = ("csrfmiddlewaretoken", "key")


@in_league(Role.HOST, FORM)
def upload(request: HttpRequest, visit: Visit) -> HttpResponse:
    league = visit.league
    if request.method != "POST":
        form = SheetUploadForm(initial={"pasted": _pasted_before(league, request)})
    elif (form := SheetUploadForm(request.POST, request.FILES)).is_valid():
        name, content = form.upload()
        if problem := is_quick_to_read(content) and _beyond_answering(name, content):
            form.add_error("pasted" if name == PASTED else "file", problem)
        else:
            with form.showing_refusals():
                count_upload(len(content), client_address(request))
                waiting = keep_upload(league, name, content)
                if not _is_quick(waiting):
                    start_job(_review_job(visit, waiting, {}))
                return redirect("review-import", league.pk, waiting.pk)
    return render_form(
        request, "transfer/upload_spreadsheet.html", form, imports=_imports_of(league)
    )


@in_league(Role.HOST, FORM)
def review(request: HttpRequest, visit: Visit, upload_id: str) -> HttpResponse:
    league = visit.league
    waiting = league.uploads.filter(pk=upload_id).first()
    if waiting is None:
        flash(request, importing.NO_LONGER_WAITING)
        return redirect("import-sheet", league.pk)
    job = _review_job(visit, waiting, request.POST)
    if not _is_quick(waiting):
        if request.method == "POST":
            return follow_job(request, start_job(job))
        own = league.jobs.unfinished().filter(device=visit.device, asked__upload=waiting.pk)
        if running := own.first():
            return redirect(running)
        return render(request, "transfer/review_import.html", {"upload": waiting})
    read = importing.Review(waiting, request.POST or None)
    if read.confirmed:
        with read.form.showing_refusals():
            if not read.is_short:
                return follow_job(request, start_job(job))
            read.store(job)
            return follow_job(request, job)
    status = 422 if read.previewed else 200
    return render(request, "transfer/review_import.html", read.context(), status=status)


@in_league(Role.HOST, POST)
def undo(request: HttpRequest, visit: Visit, import_id: int) -> HttpResponse:
    league = visit.league
    job = Job(kind=Job.Kind.UNDO_IMPORT, league=league, device=visit.device)
    job.asked, job.next = {"import": import_id}, reverse("import-sheet", args=[league.pk])
    if not is_short_to_undo(league, import_id):
        return follow_job(request, start_job(job))
    importing.undo(job)
    return follow_job(request, job)


@public()
def progress(request: HttpRequest) -> HttpResponse:
    """Two counts, of the job that is running for this device. The first release's pages ask."""
    own = Job.objects.filter(device__digest=device_digest(request), state=Job.State.RUNNING)
    return JsonResponse(own.values("done", "total").first() or {"done": 0, "total": 0})


def _is_quick(upload: Upload) -> bool:
    """Whether its preview, which has the league's standings in it, fits into a request."""
    small_league = not upload.league.sessions.all()[QUICK_GAMES:].exists()
    return small_league and is_quick_to_read(bytes(upload.content))


def _review_job(visit: Visit, upload: Upload, posted: Mapping[str, object]) -> Job:
    answers = {name: it for name, it in posted.items() if name not in _TOKENS}
    return Job(
        kind=Job.Kind.IMPORT if answers.get("previewed") else Job.Kind.PREVIEW,
        league=visit.league,
        device=visit.device,
        asked={"upload": upload.pk, "answers": urlencode(answers)},
        next=reverse("review-import", args=[visit.league.pk, upload.pk]),
    )


def _imports_of(league: League) -> list[Import]:
    """Those that still have a game here, newest first, each with its counts and its nights."""
    ours = Q(games__session__league=league)
    updates = ImportedChange.objects.made().filter(source=OuterRef("pk"), session__league=league)
    imports = league.imports.annotate(
        count=Count("games", filter=ours),
        first=Min("games__session__started", filter=ours),
        last=Max("games__session__started", filter=ours),
        updated=Subquery(updates.values("source").annotate(n=Count("pk")).values("n")),
    )
    return list(imports.filter(Q(count__gt=0) | Q(updated__gt=0)).order_by("-pk"))


def _beyond_answering(name: str, content: bytes) -> str:
    """Why a file cannot be read, unless mapping its columns or answering a question might help."""
    questions = Questions()
    try:
        read_upload(name, content, questions)
    except Refusal as refusal:
        if not questions.asked:
            return capfirst(refusal.message)
    return ""


def _pasted_before(league: League, request: HttpRequest) -> str:
    again = request.GET.get("again", "")
    pasted = league.uploads.filter(name=PASTED, pk=again).first() if again.isalnum() else None
    return bytes(pasted.content).decode(errors="replace") if pasted else ""
