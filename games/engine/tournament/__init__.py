"""A tournament's schedule, seating and ranking."""
