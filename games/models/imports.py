"""Games that came in from a file, kept together so that they can go again together."""

from django.db import models
from django.utils import timezone

from games.models.base import ID_LENGTH, new_id
from games.models.leagues import League
from games.models.sessions import Session


class Upload(models.Model):
    """A file waiting on the import page. It goes once it is imported, dropped or a day old."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    league = models.ForeignKey(League, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=80)
    content = models.BinaryField()
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Import(models.Model):
    """Players with an id above `players_before` are newer than it, and may go if it is undone."""

    league = models.ForeignKey(League, models.CASCADE, related_name="imports")
    created = models.DateTimeField(default=timezone.now)
    players_before = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Import of {self.created:%d %b %Y}"


class ImportedGame(models.Model):
    """`fingerprint` is a digest of the game as its file had it. Corrections and merges leave it
    alone, so the same file still adds nothing after them."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="games")
    session = models.OneToOneField(Session, models.CASCADE, related_name="imported")
    fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.fingerprint
