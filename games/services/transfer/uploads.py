"""Files that are waiting on the import page."""

from django.utils import timezone

from games.models import League
from games.models.transfer import Upload
from games.services.cleanup import UPLOADS_LAST
from games.services.database.league_writes import atomically, league_transaction
from games.services.limits import require_file_room

UPLOADS_KEPT = 5


def keep_upload(league: League, name: str, content: bytes) -> Upload:
    with league_transaction(league):
        Upload.objects.filter(created__lt=timezone.now() - UPLOADS_LAST).delete()
        newest_first = league.uploads.order_by("-created").values_list("pk", flat=True)
        Upload.objects.filter(pk__in=list(newest_first)[UPLOADS_KEPT - 1 :]).delete()
        require_file_room(len(content))
        return league.uploads.create(name=name, content=content)


def keep_preview(upload: Upload, preview: str) -> None:
    with atomically():
        Upload.objects.filter(pk=upload.pk).update(preview=preview)


def drop_upload(upload: Upload) -> None:
    with atomically():
        Upload.objects.filter(pk=upload.pk).delete()
