"""Data in and out: score sheets, exports and the league archive. Internal.

`files`, `questions`, `grids` and `sheets` load without Django, because `score` runs without it.
"""
