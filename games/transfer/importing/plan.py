"""Working out what an import would store. Nothing here writes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from games.models import League
from games.services.errors import Conflict
from games.services.transfer.store_import import Change, Incoming
from games.transfer.importing.changed_games import Prepared, Version
from games.transfer.importing.fingerprints import Imported, beginnings
from games.transfer.importing.match_stored_games import Matching, matched_fingerprint
from games.transfer.importing.score_similarity import rows_of

# In `decisions`, this stands for every game that has none of its own and needs one.
ANY_GAME = ""


@dataclass
class Plan:
    """`decisions` are about `versions`, by the stored game's id.

    `had` counts the games that are here already, and `twice` those that two files both have.
    """

    decisions: Mapping[str, str]
    new: list[Prepared] = field(default_factory=list)
    versions: list[Version] = field(default_factory=list)
    had: int = 0
    twice: int = 0
    warnings: list[str] = field(default_factory=list)

    def decision(self, version: Version) -> str | None:
        wanted = (
            self.decisions.get(version.session.pk) or version.usual or self.decisions.get(ANY_GAME)
        )
        return wanted if wanted in version.choices else None

    def decided(self, decision: str | None) -> list[Version]:
        return [version for version in self.versions if self.decision(version) == decision]

    @property
    def added(self) -> list[Prepared]:
        return [*self.new, *(version.prepared for version in self.decided("add"))]

    @property
    def games(self) -> list[Incoming]:
        return [Incoming(it.record, it.fingerprint, it.night is not None) for it in self.added]

    @property
    def changes(self) -> list[Change]:
        """Also those that the host chose to keep, so that they are not asked about again."""
        return [
            *(
                Change(it.session, it.prepared.fingerprint, it.correction)
                for it in self.decided("correct")
            ),
            *(
                Change(it.session, it.prepared.fingerprint, None)
                for it in self.decided("keep")
                if it.usual != "keep"
            ),
        ]

    def to_store(self) -> tuple[list[Incoming], list[Change]]:
        if self.decided(None):
            raise Conflict("The league's games have changed meanwhile. Check the import again.")
        return self.games, self.changes


def plan_import(
    league: League, files: Sequence[Sequence[Prepared]], decisions: Mapping[str, str] | None = None
) -> Plan:
    plan, imported = Plan(decisions or {}), Imported(league)
    versions: dict[str, Version] = {}
    news = []
    for games in files:
        matching = Matching(imported, games)
        news.append(list(matching.new.values()))
        plan.had += len(games) - len(matching.new) - len(matching.versions)
        plan.warnings += matching.warnings
        for version in matching.versions:
            both = (version, versions.get(version.session.pk, version))
            plan.twice += version.session.pk in versions
            versions[version.session.pk] = max(both, key=lambda it: len(it.prepared.record.events))
    plan.versions, plan.new = list(versions.values()), _once_each(news)
    plan.twice += sum(map(len, news)) - len(plan.new)
    return plan


def _once_each(files: list[list[Prepared]]) -> list[Prepared]:
    """Files may overlap, and one may have the start of a game that another has more of."""
    if len(files) == 1:
        return files[0]
    starts = [
        {known_by for it in games for _, known_by in beginnings(it.night, rows_of(it.record))}
        for games in files
    ]
    longer = Counter(known_by for own in starts for known_by in own)
    have, kept = Counter[str](), []
    for games, own in zip(files, starts, strict=True):
        seen = Counter[str]()
        for prepared in games:
            seen[known_by := matched_fingerprint(prepared)] += 1
            if seen[known_by] > have[known_by] and longer[known_by] == (known_by in own):
                have[known_by] += 1
                kept.append(prepared)
    return kept
