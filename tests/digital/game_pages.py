"""Playing a digital game through its pages."""

from django.test import Client

from games.models import Role, Session
from games.queries.digital.state import DigitalState
from tests.helpers.factories import LeagueFactory


class Game:
    """A digital game, driven through its pages. `phones` are by name, and Asha is the host."""

    def __init__(self, visitor, game, people, bots, rules):
        self.league = LeagueFactory()
        self.visit = lambda role=Role.PLAYER: visitor(self.league, role)
        self.phones = {people[0]: self.visit(Role.HOST)}
        if rules:
            house = self.league.rule_sets.create(name="Ours", rules={"preset": game} | rules)
            game = f"house-{house.pk}"
        form = {"game": game, "players": people, "bots": bots, "level": "hard"}
        self.url = self.phones[people[0]].post(f"/leagues/{self.league.pk}/play", form).url
        self.id = self.url.split("/")[2]

    def seat_everyone(self):
        for seat in self.table.empty:
            self.phones[str(seat)] = self.visit()
            assert self.post(str(seat), f"seats/{seat.number}/claim").status_code == 302
        self.post("Asha", "next", after=0)
        return self

    def share_one_phone(self):
        for seat in self.table.empty:
            self.phones[str(seat)] = self.phones["Asha"]
            self.post("Asha", f"seats/{seat.number}/claim")
        self.post("Asha", "next", after=0)
        return self

    def move_on(self, *names):
        """Tap Next hand on each of these phones."""
        after = self.table.latest.pk
        for name in names:
            self.post(name, "next", after=after)

    def on_scoreboard(self, who, path, **data):
        return self.phone(who).post(f"/games/{self.id}/{path}", data)

    def follow(self, url):
        self.url, self.id = url, url.split("/")[2]

    @property
    def session(self):
        return Session.objects.get(pk=self.id)

    @property
    def table(self):
        return DigitalState(self.session)

    @property
    def state(self):
        return self.table.latest.state

    def phone(self, who):
        return who if isinstance(who, Client) else self.phones[who]

    def page(self, who, query=""):
        return self.phone(who).get(self.url + query).text

    def post(self, who, path, **data):
        return self.phone(who).post(f"{self.url}/{path}", data)

    def form(self, name, move):
        deal = self.table.latest
        place = self.table.names(deal).index(name)
        return {"deal": deal.pk, "place": place, "made": deal.moves_by(place), "move": move}

    def play(self, name, *moves):
        for move in moves:
            assert self.post(name, "moves", **self.form(name, str(move))).status_code == 302

    def nudge(self, who="Asha"):
        deal = self.table.latest
        return self.post(who, "bots", deal=deal.pk, seen=len(deal.played))
