"""How a player is getting on, from the reviews of their matches. Only they may see it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, Subquery

from accounts.models import User
from games.bots import LEVELS
from games.bots.estimate import Estimate, ratio_of, share_of
from games.bots.president.themes import theme_of
from games.coach.models import Review
from games.matches.models import Seat
from games.rules.events import Json
from games.rules.president import PRESIDENT
from games.rules.president.score import multiplier

MATCHES_COUNTED = 500
FEWEST_FOR_A_MARGIN = 5  # matches; the spread of fewer says little
MOST_STRETCHES = 20  # points on the chart
LUCK_A_DEAL = 0.5  # the standard deviation, in points


class Theme(NamedTuple):
    theme: str
    mistakes: int
    loss: float


class Record(NamedTuple):
    level: str
    wins: int
    matches: int

    @property
    def share(self) -> Estimate:
        return share_of(self.wins, self.matches)


def loss_in(decision: Json) -> float:
    return float(decision["best_points"] - decision["points"])


def summary_of(findings: Sequence[Json]) -> Json:
    """Gives all that progress needs of a review, which spares it reading the findings."""
    decisions = [each for each in findings if each["kind"] == "move"]
    deals, themes = [each for each in findings if each["kind"] == "deal"], defaultdict(list)
    for mistake in (each for each in decisions if each["mistake"]):
        themes[theme_of(mistake["why"])].append(round(loss_in(mistake), 2))
    return {
        "decisions": len(decisions),
        # Before the multiplier, or a long match would pass for a bad one.
        "loss": round(
            sum(loss_in(each) / multiplier(each["hand_number"]) for each in decisions), 2
        ),
        "luck": round(sum(each["luck"] for each in deals), 2),
        "stakes": sum(multiplier(each["hand_number"]) ** 2 for each in deals),
        "themes": themes,
    }


@dataclass
class Progress:
    player: User

    @cached_property
    def _summaries(self) -> list[Json]:
        """Gives the summaries that have a decision, oldest first."""
        own = Review.objects.filter(seat__user=self.player, asked_by_player=True)
        latest = own.filter(summary__decisions__gt=0).order_by("-seat__match__ended_at")
        return list(filter(None, latest.values_list("summary", flat=True)[:MATCHES_COUNTED]))[::-1]

    @property
    def matches(self) -> int:
        return len(self._summaries)

    @property
    def decisions(self) -> int:
        return sum(each["decisions"] for each in self._summaries)

    @property
    def loss_a_decision(self) -> float:
        return _loss_a_decision(self._summaries).value if self.decisions else 0

    @property
    def loss_margin(self) -> float | None:
        """Gives half the width of the 95% interval, once there are matches enough."""
        if self.matches < FEWEST_FOR_A_MARGIN:
            return None
        return _loss_a_decision(self._summaries).high - self.loss_a_decision

    @property
    def over_time(self) -> list[float]:
        """Gives the loss a decision in equal stretches of matches, oldest first."""
        played = self._summaries
        parts = min(len(played), MOST_STRETCHES)
        ends = [len(played) * part // parts for part in range(1, parts + 1)]
        stretches = (played[start:end] for start, end in zip([0, *ends], ends, strict=False))
        return [_loss_a_decision(each).value for each in stretches]

    @property
    def luck(self) -> float:
        return float(round(sum(each["luck"] for each in self._summaries), 2))

    @property
    def usual_luck(self) -> float:
        """Gives how far from zero luck stays, in this many deals, for 19 players in 20."""
        return 1.96 * LUCK_A_DEAL * sqrt(sum(each["stakes"] for each in self._summaries))

    @cached_property
    def themes(self) -> list[Theme]:
        """Gives the themes of the mistakes, costliest first."""
        losses = defaultdict[str, list[float]](list)
        for summary in self._summaries:
            for theme, some in summary["themes"].items():
                losses[theme] += some
        themes = (Theme(theme, len(some), round(sum(some), 2)) for theme, some in losses.items())
        return sorted(themes, key=lambda each: -each.loss)

    @cached_property
    def records(self) -> list[Record]:
        """Counts the whole matches of four in which every rival was a bot of one level."""
        rivals = Seat.objects.filter(match=OuterRef("match")).exclude(pk=OuterRef("pk"))
        whole = Q(match__practice=False, match__sealed_until=None, match__game=PRESIDENT.name)
        played = self.player.seats.filter(
            whole, match__size=PRESIDENT.usual_seats, place__isnull=False
        )
        one_level = played.annotate(level=Subquery(rivals.values("bot")[:1])).exclude(
            Exists(rivals.exclude(bot=OuterRef("level")))
        )
        counts = Counter(
            (level, place == 1) for level, place in one_level.values_list("level", "place")
        )
        records = (
            Record(level, counts[level, True], counts[level, True] + counts[level, False])
            for level in LEVELS
        )
        return [each for each in records if each.matches]


def _loss_a_decision(summaries: Sequence[Json]) -> Estimate:
    return ratio_of([(each["loss"], each["decisions"]) for each in summaries])
