"""Data in and out: spreadsheets, exports and the league archive. Internal.

`read_file`, `questions`, `grids` and `spreadsheets` load without Django, because `score` runs
without it.
"""
