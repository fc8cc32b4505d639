"""Deciding what a file's games would add to a league, or change in it."""
