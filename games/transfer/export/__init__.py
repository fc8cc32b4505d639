"""Games, standings and tournaments as spreadsheets."""
