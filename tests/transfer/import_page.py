"""A host at the import page."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile


class Host:
    def __init__(self, league, client):
        self.league, self.client = league, client
        self.start = f"/leagues/{league.pk}/import"

    def hand_in(self, content):
        given = {"pasted": content}
        if isinstance(content, bytes):
            given = {"file": SimpleUploadedFile("scores", content)}
        page = self.client.post(self.start, given, follow=True)
        self.review = page.request["PATH_INFO"]
        return page

    def answer(self, **answers):
        return self.client.post(self.review, answers, follow=True)

    def bring_in(self, content, **answers):
        self.hand_in(content)
        return self.answer(**answers, previewed=digest(self.answer(**answers, key="k")))

    def totals(self):
        return [game.sheet().totals for game in self.league.sessions.order_by("started")]


def digest(page):
    return re.search(r'name="previewed" value="(\w+)"', page.text)[1]
