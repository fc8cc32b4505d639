"""Data in: score sheets for a league, and a whole league from its archive."""

from django.db.models import Count, Max, Min, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import capfirst

from games.engine import Refusal
from games.engine.limits import MAX_IMPORT_BYTES
from games.forms.importing import ImportForm, read_upload
from games.forms.uploads import PASTED, ArchiveUploadForm, SheetUploadForm
from games.models import League, Role
from games.models.imports import Import, ImportedChange
from games.services.imports import drop_upload, keep_upload, undo_import
from games.services.leagues import admit_founder
from games.services.throttle import count_upload
from games.transfer.archive import restore_archive
from games.transfer.files import read_archive
from games.transfer.importing import games_counted, import_games
from games.transfer.inquiry import Inquiry
from games.transfer.progress import progress_of, reporting
from games.views.devices import client_address, remember
from games.views.flash import flash, render_form
from games.views.roles import FORM, POST, Visit, in_league, public


@in_league(Role.HOST, FORM)
def upload(request: HttpRequest, visit: Visit) -> HttpResponse:
    league = visit.league
    if request.method != "POST":
        form = SheetUploadForm(initial={"pasted": _pasted_before(league, request)})
    elif (form := SheetUploadForm(request.POST, request.FILES)).is_valid():
        name, content = form.upload()
        if problem := _beyond_answering(name, content):
            form.add_error("pasted" if name == PASTED else "file", problem)
        else:
            with form.showing_refusals():
                count_upload(len(content), client_address(request))
                return redirect("review-import", league.pk, keep_upload(league, name, content).pk)
    return render_form(request, "transfer/upload.html", form, imports=_imports_of(league))


@in_league(Role.HOST, FORM)
def review(request: HttpRequest, visit: Visit, upload_id: str) -> HttpResponse:
    league = visit.league
    waiting = league.uploads.filter(pk=upload_id).first()
    if waiting is None:
        flash(request, "That file is no longer waiting. If it was imported, it is listed below.")
        return redirect("import-sheet", league.pk)
    form = ImportForm(waiting, request.POST or None)
    confirmed = request.POST.get("previewed")
    if form.prepared and form.plan and confirmed and confirmed == form.digest:
        with form.showing_refusals(), reporting(visit.key) as progress:
            decisions = form.plan.decisions
            done = import_games(
                league, [form.prepared], visit.stamp, progress, decisions, form.lessons
            )
            drop_upload(waiting)
            if done is None:
                flash(request, "The league already has all of those games.")
            else:
                undo = reverse("undo-import", args=[league.pk, done.pk])
                flash(request, _what_was_done(done), undo=undo)
            return redirect("import-sheet", league.pk)
    context = {"form": form, "upload": waiting, "pasted": waiting.name == PASTED}
    context["changed"] = bool(confirmed and form.prepared and not form.errors)
    return render(request, "transfer/review.html", context, status=422 if confirmed else 200)


@in_league(Role.HOST, POST)
def undo(request: HttpRequest, visit: Visit, import_id: int) -> HttpResponse:
    games, corrections = undo_import(visit.league, import_id)
    done = [f"{games_counted(games)} taken out"] * bool(games or not corrections)
    done += [f"{games_counted(corrections)} put back as before"] * bool(corrections)
    flash(request, f"The import is undone: {' and '.join(done)}.")
    return redirect("import-sheet", visit.league.pk)


@public(FORM)
def restore(request: HttpRequest) -> HttpResponse:
    """A league from another install. Whoever brings it becomes its host."""
    if request.method != "POST":
        return render_form(request, "transfer/restore.html", ArchiveUploadForm())
    form = ArchiveUploadForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            admit_founder(client_address(request), form.cleaned_data.get("passphrase", ""))
            count_upload(form.cleaned_data["file"].size, client_address(request))
            archive = read_archive(form.cleaned_data["file"].read(MAX_IMPORT_BYTES + 1))
            with reporting(request.POST.get("key", "")) as progress:
                league = restore_archive(archive.data, progress)
        except Refusal as refusal:
            form.add_error("passphrase" if refusal.field == "passphrase" else "file", str(refusal))
        else:
            flash(request, f"{league} is here. Its links are new, so invite everyone again.")
            response = redirect(league)
            remember(request, response, league.links.get(role=Role.HOST))
            return response
    return render_form(request, "transfer/restore.html", form)


@public()
def progress(request: HttpRequest) -> HttpResponse:
    """Two counts, for whoever has the random key of a form that is being imported."""
    done, total = progress_of(request.GET.get("key", "")) or (0, 0)
    return JsonResponse({"done": done, "total": total})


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


def _what_was_done(done: Import) -> str:
    added, updated = done.games.count(), done.changes.made().count()
    said = [f"Imported {games_counted(added)}."] * bool(added)
    said += [f"Updated {games_counted(updated)}."] * bool(updated)
    return " ".join(said) or "The league's games stay as they are."


def _beyond_answering(name: str, content: bytes) -> str:
    """Why a file cannot be read, unless mapping its columns or answering a question might help."""
    inquiry = Inquiry()
    try:
        read_upload(name, content, inquiry)
    except Refusal as refusal:
        if not inquiry.asked:
            return capfirst(refusal.message)
    return ""


def _pasted_before(league: League, request: HttpRequest) -> str:
    again = request.GET.get("again", "")
    pasted = league.uploads.filter(name=PASTED, pk=again).first() if again.isalnum() else None
    return bytes(pasted.content).decode(errors="replace") if pasted else ""
