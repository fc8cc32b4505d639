"""From a game's events to its sheet."""
