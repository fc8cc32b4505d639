"""What a benchmark reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One measurement, with the target that it must meet, if it has one."""

    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self):
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )

    def __str__(self):
        bounds = [("at most", self.at_most), ("at least", self.at_least)]
        target = ", ".join(f"{word} {bound:g}" for word, bound in bounds if bound is not None)
        verdict = f"({target}: {'met' if self.met else 'MISSED'})" if target else ""
        return f"{self.name:66} {round(self.value, 2):>10,g} {self.unit:8} {verdict}".rstrip()
