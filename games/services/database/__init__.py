"""Transactions, locks and bulk writes, on SQLite and PostgreSQL alike."""
