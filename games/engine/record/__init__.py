"""The game record as JSON."""
