"""Running a tournament night: its set-up, its entrants, its rounds and its tables."""
