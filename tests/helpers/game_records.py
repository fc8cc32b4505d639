"""Game records and their events, written briefly."""

FIVE = ("Asha", "Ben", "Chen", "Dev", "Eli")
THREE = FIVE[:3]


def hand(caller, **shown):
    return {"type": "hand", "caller": caller, "shown": shown}


def points(**scored):
    return {"type": "hand", "points": scored}


def record(players=THREE, events=(), preset="temperature", started=None, **rules):
    data = {
        "format": 1,
        "rules": {"preset": preset, **rules},
        "players": list(players),
        "events": list(events),
    }
    return data | ({"started": started} if started else {})
