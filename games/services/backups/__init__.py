"""Backups. Each is one SQLite file, which restores into SQLite or PostgreSQL alike."""

from games.services.backups.kept import last_backup

__all__ = ["last_backup"]
