"""A browser without JavaScript, at the real server."""

import re
import time

LONGEST_JOB_SECONDS = 1200


class Visitor:
    def __init__(self, server, key=None):
        self.http = server.client(timeout=600, follow_redirects=True)
        if key:
            self.get(f"/join/{key}")

    def get(self, address):
        return self.http.get(address).raise_for_status()

    def post(self, address, files=None, **fields):
        """As from a form of the site's, to which a new visitor must first have been."""
        if not any(name.startswith("form_") for name in self.http.cookies):
            self.get("/new")
        [token] = [value for name, value in self.http.cookies.items() if name.startswith("form_")]
        answer = self.http.post(address, data={"csrfmiddlewaretoken": token, **fields}, files=files)
        return answer if answer.is_redirect else answer.raise_for_status()

    def follow(self, page):
        """Reload a job's page until it has gone on to the next, or has ended there."""
        deadline = time.monotonic() + LONGEST_JOB_SECONDS
        while 'id="progress"' in page.text:
            assert time.monotonic() < deadline
            time.sleep(0.05)
            page = self.get(page.url)
        return page

    def begin_import(self, league_id, sheet):
        """Hand in a sheet, wait for its preview, and tap Import."""
        page = self.follow(self.post(f"/leagues/{league_id}/import", {"file": ("term.csv", sheet)}))
        return self.post(page.url, previewed=value_of("previewed", page))


def value_of(field, page):
    return re.search(rf'name="{field}" value="(\w+)"', page.text)[1]


def undo_address(page):
    return re.search(r'action="([^"]+/undo)"', page.text)[1]
