"""Backups. Each is one SQLite file, which restores into SQLite or PostgreSQL alike."""
