"""Running a tournament: its set-up, its entrants, its rounds and its tables."""
