"""Reading a file as `scorekeeper score` does. Keywords are the answers to its questions."""

from games.engine import read_rules, replay
from games.transfer.questions import Questions
from games.transfer.read_file import read_file, record_of


def games_in(content, questions=None, **answers):
    content = content.encode() if isinstance(content, str) else content
    return read_file(content, questions or Questions(answers))


def totals(content, **answers):
    records = [record_of(game, read_rules("points")) for game in games_in(content, **answers)]
    return [replay(record).totals for record in records]


def notes_on(content, **answers):
    games_in(content, questions := Questions(answers))
    return list(questions.notes)
