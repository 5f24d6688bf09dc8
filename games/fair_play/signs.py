"""What one player's latest matches show of helping another. `benchmarks/fair_play.py` tests it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import comb, log10

from games.rules.events import Json

MATCHES_WEIGHED = 100  # a player's latest
SHARED_WEIGHED = 20  # the latest with one opponent, so that a long honest past hides nothing
FEWEST_SHARED = 3
SOFT_RATE = 0.5  # the share of a friend's cards that a soft player is taken to let stand
SOFT_PLAY_ODDS = 2.5  # against chance, in powers of ten
SMALL_SITE = 11  # the opponents for which those odds were chosen
HABIT_DOUBT = 0.002  # how likely chance alone may be
THROWN = 0.8  # the share of chances passed up
FEWEST_CHANCES = 8  # in a match that is called thrown
# A player is taken to have left, or thrown, one of this many matches before those that are known.
MATCHES_ASSUMED = 10
MOVES_SHOWN = 30


class Sign(StrEnum):
    SOFT_PLAY = "soft_play"
    LEAVING = "leaving"
    THROWING = "throwing"
    SAME_DEVICE = "same_device"


@dataclass(frozen=True)
class Played:
    """One of a player's rated matches."""

    match: str
    seat: int
    users: Sequence[int | None]  # by seat; None for a bot
    places: Sequence[int]
    conduct: Json  # the player's own, from `conduct_in`

    @property
    def winner(self) -> int | None:
        """Gives the person who was placed above all the other people, if one was."""
        people = zip(self.places, self.users, strict=True)
        first, second, *_ = sorted((place, user) for place, user in people if user)
        return first[1] if first[0] < second[0] else None

    @property
    def leave(self) -> list[int]:
        """Gives the seq at which they left before the end, if they did."""
        return [self.conduct["left"]] if self.conduct["left"] else []

    @property
    def thrown_by(self) -> list[int]:
        """Gives the seqs of their passes, if they passed up nearly every chance."""
        chances = self.conduct["chances"]
        passes = [seq for seq, _, _, passed in chances if passed]
        thrown = len(chances) >= FEWEST_CHANCES and len(passes) >= THROWN * len(chances)
        return passes if thrown else []


@dataclass(frozen=True)
class Evidence:
    sign: Sign
    gainer: int
    strength: float  # the odds against chance, in powers of ten
    figures: dict[str, int]  # for its sentence
    moves: list[Json]  # for each match, the latest first: its id, the helper's `seat`, and `seqs`


def evidence_in(matches: Sequence[Played], sign: Sign, gainer: int) -> Evidence | None:
    """Weighs a player's matches, the latest first, for one sign of helping one opponent."""
    shared = [each for each in matches if gainer in each.users][:SHARED_WEIGHED]
    if len(shared) < FEWEST_SHARED:
        return None
    if sign == Sign.SOFT_PLAY:
        return _soft_play(matches, shared, gainer)
    moves_of: dict[Sign, Callable[[Played], list[int]]] = {
        Sign.LEAVING: lambda each: each.leave,
        Sign.THROWING: lambda each: each.thrown_by,
    }
    elsewhere = [each for each in matches if gainer not in each.users]
    return _habit(sign, moves_of[sign], shared, elsewhere, gainer)


def all_evidence_in(matches: Sequence[Played]) -> Iterator[Evidence]:
    for gainer in opponents_in(matches):
        for sign in (Sign.SOFT_PLAY, Sign.LEAVING, Sign.THROWING):
            if evidence := evidence_in(matches, sign, gainer):
                yield evidence


def opponents_in(matches: Iterable[Played]) -> Counter[int]:
    """Counts the matches shared with each person."""
    return Counter(
        user
        for each in matches
        for seat, user in enumerate(each.users)
        if user and seat != each.seat
    )


def _soft_play(matches: Sequence[Played], shared: Sequence[Played], gainer: int) -> Evidence | None:
    """Asks whether they pass more on the gainer's cards than on others', in like situations."""
    # By situation, and then by (whether the cards were the gainer's, whether they passed).
    counts = defaultdict[int, Counter[tuple[bool, bool]]](Counter)
    recent = {each.match for each in shared}
    for each in matches:
        for _, owner, situation, passed in each.conduct["chances"]:
            if not (on_gainer := each.users[owner] == gainer) or each.match in recent:
                counts[situation][on_gainer, passed] += 1
    # The more opponents are tested, the more often one of them is favoured by chance.
    tested = sum(met >= FEWEST_SHARED for met in opponents_in(matches).values())
    strength = sum(map(_odds_of_soft_play, counts.values())) - log10(max(1, tested / SMALL_SITE))
    if strength < SOFT_PLAY_ODDS:
        return None
    total = sum(counts.values(), Counter())
    figures = {
        "shared": len(shared),
        "passes": total[True, True],
        "chances": total[True, True] + total[True, False],
        "other_passes": total[False, True],
        "other_chances": total[False, True] + total[False, False],
    }

    def passes(each: Played) -> list[int]:
        """Gives first those at which an answer was cheapest."""
        chances = sorted(each.conduct["chances"], key=lambda chance: chance[2])
        return [seq for seq, owner, _, passed in chances if passed and each.users[owner] == gainer]

    return Evidence(Sign.SOFT_PLAY, gainer, strength, figures, _moves(shared, passes))


def _odds_of_soft_play(count: Counter[tuple[bool, bool]]) -> float:
    """Says how much better soft play explains one situation's passes than chance, in powers of ten.

    Take the number of passes as given, and ask how many fall on the gainer's cards. By chance that
    is hypergeometric, as in Fisher's exact test. With soft play each such pass is `ratio` times as
    likely. Unlike a z-test, this is exact for small counts, and speaks against a slight habit.
    """
    seen, chances = count[True, True], count.total()
    on_gainer, passes = seen + count[True, False], seen + count[False, True]
    given_away = SOFT_RATE * on_gainer / chances
    usual = min(max((passes / chances - given_away) / (1 - given_away), 0.02), 0.9)
    ratio = 1 + SOFT_RATE / (usual * (1 - SOFT_RATE))
    terms = [
        log10(ways) + (number - seen) * log10(ratio)
        for number in range(on_gainer + 1)
        if (ways := comb(passes, number) * comb(chances - passes, on_gainer - number))
    ]
    largest = max(terms)  # taken out, since the sum may be beyond a float
    summed = largest + log10(sum(10 ** (term - largest) for term in terms))
    return log10(comb(chances, on_gainer)) - summed


def _habit(
    sign: Sign,
    moves_of: Callable[[Played], list[int]],
    shared: Sequence[Played],
    elsewhere: Sequence[Played],
    gainer: int,
) -> Evidence | None:
    """Asks whether they hand the gainer wins more often than they leave, or throw, elsewhere."""
    gifts = [each for each in shared if moves_of(each) and each.winner == gainer]
    other_times = sum(bool(moves_of(each)) for each in elsewhere)
    rate, tries = (other_times + 1) / (len(elsewhere) + MATCHES_ASSUMED), len(shared)
    chance = sum(
        comb(tries, times) * rate**times * (1 - rate) ** (tries - times)
        for times in range(len(gifts), tries + 1)
    )
    if len(gifts) < FEWEST_SHARED or chance > HABIT_DOUBT:
        return None
    figures = {
        "shared": tries,
        "times": len(gifts),
        "other_times": other_times,
        "other_matches": len(elsewhere),
    }
    return Evidence(sign, gainer, -log10(chance), figures, _moves(gifts, moves_of))


def _moves(matches: Sequence[Played], seqs_of: Callable[[Played], list[int]]) -> list[Json]:
    most = max(3, MOVES_SHOWN // len(matches))
    return [
        {"match": each.match, "seat": each.seat, "seqs": sorted(seqs_of(each)[:most])}
        for each in matches
    ]
