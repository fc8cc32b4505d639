"""Data in and out: score sheets, exports and the league archive. Internal.

`grids`, `sheets`, `files` and `spreadsheets` load without Django, because `score` runs without it.
"""
