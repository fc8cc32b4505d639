"""What a file leaves open. Nothing is guessed silently: a reader asks, or says what it did."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from games.engine import BadSheet, Refusal, TooLarge

MAX_QUESTIONS = 5_000


@dataclass(frozen=True)
class Question:
    """`topic` is also the flag that answers it, and `subject` the column or tab that it is about.

    `choices` has each answer with its words. `usual` is the answer that the file itself makes
    plain, which can be overruled; without one, the question is open.
    """

    topic: str
    text: str
    choices: Mapping[str, str]
    usual: str | None = None
    subject: str = ""
    sample: str = ""

    @property
    def key(self) -> str:
        return answer_key(self.topic, self.subject)


class Unanswered(BadSheet):
    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


@dataclass
class Questions:
    """The answers `given` for one reading, by key; and what it `asked` and noted on the way.

    `earlier_answer` gives the answer that a key had when the spreadsheet was last imported, if any.
    `layout` tells this kind of spreadsheet from others, once its headings have been found.
    """

    given: Mapping[str, str] = field(default_factory=dict)
    asked: dict[str, Question] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)
    earlier_answer: Callable[[str], str | None] = lambda key: None
    layout: str = ""

    def ask(self, question: Question) -> str:
        """The answer. An open question gets its first choice for now, to find the others too."""
        if (recalled := self.earlier_answer(question.key)) in question.choices:
            question = replace(question, usual=recalled)
        earlier = self.asked.get(question.key)
        if earlier is None or (earlier.usual and not question.usual):
            self.asked[question.key] = question
        if len(self.asked) > MAX_QUESTIONS:
            raise TooLarge(f"A file can have at most {MAX_QUESTIONS:,} different columns and tabs.")
        return self.answer(question) or question.usual or next(iter(question.choices))

    def answer(self, question: Question) -> str | None:
        answer = self.given.get(question.key) or self.earlier_answer(question.key)
        return answer if answer in question.choices else None

    def note(self, text: str) -> None:
        self.notes[text] = None

    @property
    def open(self) -> list[Question]:
        return [asked for asked in self.asked.values() if not (asked.usual or self.answer(asked))]

    @contextmanager
    def settled(self) -> Iterator[None]:
        """Refuse a reading that leaves a question open: any other refusal may follow from it."""
        try:
            yield
        except Refusal:
            if not self.open:
                raise
        if self.open:
            raise Unanswered(self.open[0])


def answer_key(topic: str, subject: str = "") -> str:
    return f"{topic}:{' '.join(subject.casefold().split())}" if subject else topic
