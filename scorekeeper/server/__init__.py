"""Serving: uvicorn in front, Django on a few threads behind. Internal."""
