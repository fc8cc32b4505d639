"""What is stored: what happened, and never a total. Only `games.services` writes it."""

# Imported so that Django finds their models. Their users name the module.
from games.models import closings, digital, imports, jobs, people, seasons, tournaments  # noqa: F401
from games.models.access import Attempt, Device, Grant, Link, Owner, Role
from games.models.events import Entry, Event, Hand, Penalty, Receipt
from games.models.leagues import League, Player, RuleSet
from games.models.log import Log, load_logs
from games.models.sessions import Seat, Session

__all__ = [
    "Attempt",
    "Device",
    "Entry",
    "Event",
    "Grant",
    "Hand",
    "League",
    "Link",
    "Log",
    "Owner",
    "Penalty",
    "Player",
    "Receipt",
    "Role",
    "RuleSet",
    "Seat",
    "Session",
    "load_logs",
]
