"""A whole league, out as its archive and in from one."""

import hashlib
from typing import IO

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.engine import Refusal
from games.forms.transfer.uploads import ArchiveUploadForm
from games.jobs.archives import is_quick_to_archive
from games.jobs.runner import start_job
from games.jobs.wait_for_job import await_job
from games.models import Role
from games.models.jobs import Job
from games.services.access.links import require_undeleted, token_digest
from games.services.access.rate_limits import count_upload
from games.services.errors import Conflict
from games.services.league.leagues import admit_founder
from games.transfer.archive import archive_file
from games.views.access.device_cookie import client_address, device_of, renew_cookie
from games.views.access.role_decorators import FORM, Visit, in_league, public
from games.views.common.downloads import download, download_left_by, file_stem
from games.views.common.form_pages import render_form
from games.views.site.job_progress import follow_job

# A small archive is in, or refused beside its field, before a progress page could be read.
SMALL_BYTES, SMALL_SECONDS = 2**20, 10
DOWNLOAD_SECONDS = 3600


@in_league(Role.HOST, FORM)
def archive(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A POST leads to the job's page. A GET answers with the file, however long that takes."""
    league = visit.league
    title = f"{league} archive {league.tonight}"
    if request.method != "POST" and is_quick_to_archive(league):
        return download(title, *archive_file(league))
    job = Job(kind=Job.Kind.ARCHIVE_OUT, league=league, device=visit.device)
    job.asked, job.next = {"name": file_stem(title)}, reverse("league-exports", args=[league.pk])
    job = start_job(job)
    if request.method == "POST":
        return follow_job(request, job)
    job = await_job(job, DOWNLOAD_SECONDS)
    require_undeleted(league.pk)
    if job.state != Job.State.DONE:
        raise Conflict(job.message or "The archive is not ready yet. Try the Export page.")
    return download_left_by(job)


@public(FORM)
def restore(request: HttpRequest) -> HttpResponse:
    """A league from another install. Whoever brings it becomes its host."""
    if request.method != "POST":
        return render_form(request, "transfer/upload_archive.html", ArchiveUploadForm())
    form = ArchiveUploadForm(request.POST, request.FILES)
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            admit_founder(client_address(request), form.cleaned_data.get("passphrase", ""))
            count_upload(file.size, client_address(request))
            job = await_job(_bring_in(request, file), SMALL_SECONDS * (file.size <= SMALL_BYTES))
        except Refusal as refusal:
            form.add_error("passphrase" if refusal.field == "passphrase" else "file", str(refusal))
        else:
            if job.state == Job.State.FAILED:
                form.add_error("file", job.message)
                response = render_form(request, "transfer/upload_archive.html", form)
            else:
                response = follow_job(request, job)
            renew_cookie(request, response)
            return response
    return render_form(request, "transfer/upload_archive.html", form)


def _bring_in(request: HttpRequest, file: IO[bytes]) -> Job:
    # A second tap has the same file and the same form.
    digest = hashlib.sha256()
    for piece in iter(lambda: file.read(2**20), b""):
        digest.update(piece)
    file.seek(0)
    asked = {"digest": digest.hexdigest(), "form": token_digest(request.POST.get("key", ""))}
    # A new browser that sends it again never got its cookie, and must still end up as the host.
    browser = request.META.get("CSRF_COOKIE", "")
    device = device_of(request, seed=browser and " ".join([browser, *asked.values()]))
    job = Job(kind=Job.Kind.ARCHIVE_IN, device=device, asked=asked, next=request.path)
    return start_job(job, file)
