"""A long job's row, lock and worker. `games.jobs` does its work."""
