"""A league's table."""

from ninja import Router

router = Router(tags=["leagues"])
