"""Games imported from a file, grouped so that the import can be undone as a whole."""

from django.db import models
from django.utils import timezone

from games.models.base import ID_LENGTH, new_id
from games.models.game.sessions import Session
from games.models.league.leagues import League


class Upload(models.Model):
    """A file waiting on the import page. It goes once it is imported, dropped or a day old.

    `preview` is the page's content for a file that is too long to read during a request.
    """

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    league = models.ForeignKey(League, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=80)
    content = models.BinaryField()
    preview = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Import(models.Model):
    """`newcomers` has the ids of players who go if it is undone, unless they are used elsewhere.

    The rest is for reading its spreadsheets again. `answers` has those to each layout's questions,
    and `names` a game and a seat for each name. Both are keyed by digests, so neither names anyone.
    """

    league = models.ForeignKey(League, models.CASCADE, related_name="imports")
    created = models.DateTimeField(default=timezone.now)
    newcomers = models.JSONField(blank=True, default=list)
    answers = models.JSONField(blank=True, default=dict)
    names = models.JSONField(blank=True, default=dict)

    def __str__(self) -> str:
        return f"Import of {self.created:%d %b %Y}"


class ImportedGame(models.Model):
    """`fingerprint` is a digest of the game as its file had it. Corrections and merges leave it
    alone, so the same file still adds nothing after them. `dated` is set if the file is known to
    have given its night."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="games")
    session = models.OneToOneField(Session, models.CASCADE, related_name="imported")
    fingerprint = models.CharField(max_length=64)
    dated = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.fingerprint


class ImportedChangeQuerySet(models.QuerySet["ImportedChange"]):
    def made(self) -> "ImportedChangeQuerySet":
        """Those that corrected their game, rather than leaving it as it was."""
        return self.exclude(removed=[], added=[])


class ImportedChange(models.Model):
    """A game that the league had, and of which a file had another version: `fingerprint`'s.

    `removed` and `added` are what the import changed, if anything, by index in the game's history.
    """

    source = models.ForeignKey(Import, models.CASCADE, related_name="changes")
    session = models.ForeignKey(Session, models.CASCADE, related_name="imported_changes")
    fingerprint = models.CharField(max_length=64)
    removed = models.JSONField(blank=True, default=list)
    added = models.JSONField(blank=True, default=list)

    objects = ImportedChangeQuerySet.as_manager()

    def __str__(self) -> str:
        return self.fingerprint
