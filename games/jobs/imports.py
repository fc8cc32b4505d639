"""Previewing, importing and undoing a file: the same work in a request or in the worker."""

from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from games.forms.transfer.import_choices import ImportForm
from games.forms.transfer.uploads import PASTED
from games.models import League, Role
from games.models.jobs import Job
from games.models.transfer import Import, Upload
from games.services.database.league_writes import Actor, atomically
from games.services.errors import NotFound
from games.services.jobs.queue import Progress, finish_job
from games.services.transfer.store_import import ImportBaseline, is_short_to_store, store_import
from games.services.transfer.undo_import import Undone, undo_import
from games.services.transfer.uploads import drop_upload, keep_preview
from games.transfer.importing.preview import games_counted

NO_LONGER_WAITING = "That file is no longer waiting. If it was imported, it is listed below."


class Review:
    """A waiting file, read with the host's answers."""

    def __init__(self, upload: Upload, answers: QueryDict | None) -> None:
        self.upload, self.baseline = upload, ImportBaseline(upload.league)
        self.form = ImportForm(upload, answers)
        self.previewed = answers.get("previewed") if answers else None

    @property
    def confirmed(self) -> bool:
        """Whether the host has asked to import just what would now be stored."""
        form = self.form
        return bool(form.plan and self.previewed and self.previewed == form.digest)

    @property
    def is_short(self) -> bool:
        return not self.form.plan or is_short_to_store(*self.form.plan.to_store())

    def context(self) -> dict[str, object]:
        form, upload = self.form, self.upload
        changed = bool(self.previewed and form.prepared and not form.errors)
        return {"form": form, "upload": upload, "pasted": upload.name == PASTED, "changed": changed}

    def store(self, job: Job, progress: Progress = lambda done, total: None) -> None:
        form, league = self.form, self.upload.league
        assert form.plan

        def finish(source: Import | None) -> None:
            drop_upload(self.upload)
            undo = reverse("undo-import", args=[league.pk, source.pk]) if source else ""
            finish_job(job, _what_was_done(source), reverse("import-sheet", args=[league.pk]), undo)

        games, changes = form.plan.to_store()
        if games or changes:
            actor = Actor(Role.HOST, device=job.device)
            store_import(
                self.baseline,
                games,
                changes,
                form.lessons,
                actor=actor,
                progress=progress,
                then=finish,
            )
        else:
            with atomically():
                finish(None)


def review(job: Job, progress: Progress) -> None:
    """Import the file if that is confirmed, and otherwise leave its preview for the page."""
    league = _league_of(job)
    upload = league.uploads.filter(pk=job.asked["upload"]).first()
    if upload is None:
        finish_job(job, NO_LONGER_WAITING, reverse("import-sheet", args=[league.pk]))
        return
    answers = QueryDict(job.asked["answers"])
    read = Review(upload, answers or None)
    if read.confirmed:
        read.store(job, progress)
        return
    with timezone.override(league.zone):
        preview = render_to_string("transfer/partials/review_steps.html", read.context())
    with atomically():
        keep_preview(upload, preview)
        finish_job(job)


def undo(job: Job, progress: Progress = lambda done, total: None) -> None:
    def finish(undone: Undone) -> None:
        games, corrections = undone
        done = [f"{games_counted(games)} taken out"] * bool(games or not corrections)
        done += [f"{games_counted(corrections)} put back as before"] * bool(corrections)
        finish_job(job, f"The import is undone: {' and '.join(done)}.")

    undo_import(_league_of(job), job.asked["import"], finish)


def _league_of(job: Job) -> League:
    if job.league is None or job.league.hidden:
        raise NotFound("This league has been deleted.")
    return job.league


def _what_was_done(source: Import | None) -> str:
    if source is None:
        return "The league already has all of those games."
    added, updated = source.games.count(), source.changes.made().count()
    said = [f"Imported {games_counted(added)}."] * bool(added)
    said += [f"Updated {games_counted(updated)}."] * bool(updated)
    return " ".join(said) or "The league's games stay as they are."
