"""Work that takes too long for one request, and the large file that it is given or leaves."""

from collections.abc import Iterator

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.access import Device
from games.models.base import ID_LENGTH, new_id
from games.models.league.leagues import League


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> "JobQuerySet":
        return self.filter(state__in=[Job.State.WAITING, Job.State.RUNNING])

    def fail(self, message: str) -> None:
        self.unfinished().update(state=Job.State.FAILED, message=message, asked={})


class Job(models.Model):
    """`asked` is what its work needs to know. Only the `device` that asked may follow it.

    It has got through `done` of `total` games. It ends with a `message`, and with the URL of the
    page that is `next`; `undo` is a URL that takes it back. Should it fail, `next` is still the
    page that it began on. `file_name` is set if it leaves a file to download.
    """

    class Kind(models.TextChoices):
        """Each label is the heading of the job's page."""

        PREVIEW = "preview", "Reading the file"
        IMPORT = "import", "Importing games"
        UNDO_IMPORT = "undo_import", "Undoing the import"
        ARCHIVE_OUT = "archive_out", "Making the archive"
        ARCHIVE_IN = "archive_in", "Bringing the league"

    class State(models.TextChoices):
        # Its file is still being stored.
        ARRIVING = "arriving"
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    kind = models.CharField(max_length=20, choices=Kind)
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="jobs")
    device = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="jobs")
    asked = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    created = models.DateTimeField(default=timezone.now)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    message = models.TextField(blank=True)
    next = models.TextField()
    undo = models.TextField(blank=True)
    file_name = models.TextField(blank=True)

    objects = JobQuerySet.as_manager()

    def __str__(self) -> str:
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def finished(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)

    def read_file(self) -> Iterator[bytes]:
        """Its file, a piece at a time, with no query left open in between."""
        for id in list(self.pieces.order_by("pk").values_list("pk", flat=True)):
            yield bytes(self.pieces.get(pk=id).content)


class Piece(models.Model):
    """Part of a job's file. It is in the database since that is all that several hosts share."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="pieces")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Piece {self.pk}"
