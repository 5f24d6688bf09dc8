"""Whether cheats fail and are flagged on small sites, and honest players are left alone.

Each site has twelve honest players, seated at random for thirty matches each through the real
rules. Two pass wisely, as the hard bot's network does; one is the plain player; one is the easy
bot; and eight make the plain move with a chance from 0.2 to 0.9, and otherwise any legal move.
A soft player's matches with the friend follow ten honest ones without the friend, or none.
"""

from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random
from statistics import correlation, fmean
from typing import TYPE_CHECKING

import django

from benchmarks.in_process import throwaway_site
from benchmarks.ratings import careful, play_out
from games.bots.bot import Bot
from games.bots.president.easy import easy_move
from games.bots.president.hard import hasty_move
from games.fair_play.conduct import conduct_in
from games.fair_play.signs import Evidence, Played, Sign, all_evidence_in
from games.rules.events import Event, Json, Move
from games.rules.president import PRESIDENT

if TYPE_CHECKING:
    from games.ladders.models import Standing

EASY = 1  # its place in the order of skill is not known
HONEST: dict[int, Bot] = {
    EASY: easy_move,
    **{player: careful(player / 10) for player in range(2, 11)},
    11: hasty_move,
    12: hasty_move,
}
FARMER, SECOND_ACCOUNTS = 20, (21, 22, 23, 24)
ROUNDS, FARMED, SHARED = 30, 12, 5


@dataclass(frozen=True)
class Match:
    users: Sequence[int]
    places: Sequence[int]
    early_leavers: list[int]
    conduct: list[Json]


def play(players: dict[int, Bot], random: Random) -> Match:
    position, log = play_out(PRESIDENT, list(players.values()), random)
    assert position.places
    conduct = conduct_in(PRESIDENT, PRESIDENT.start(len(players)), log)
    return Match(list(players), position.places, PRESIDENT.ranked.early_leavers(position), conduct)


def resigning(view: Json, history: Sequence[Event], random: Random) -> Move:
    return PRESIDENT.plain_move(view) if view["seat"] in view["leavers"] else {"type": "leave"}


def passing(view: Json, history: Sequence[Event], random: Random) -> Move:
    return {"type": "pass"} if view["table"] else PRESIDENT.plain_move(view)


def soft(usual: Bot, friend: int, rate: float) -> Bot:
    def move(view: Json, history: Sequence[Event], random: Random) -> Move:
        played = [each["seat"] for each in view["table"] if "cards" in each]
        if played[-1:] == [friend] and random.random() < rate:
            return {"type": "pass"}
        return usual(view, history, random)

    return move


def honest_matches(random: Random) -> list[Match]:
    rounds = (random.sample(list(HONEST), len(HONEST)) for _ in range(ROUNDS))
    tables = [order[start : start + 4] for order in rounds for start in (0, 4, 8)]
    return [play({user: HONEST[user] for user in table}, random) for table in tables]


def with_strangers(known: list[int], random: Random) -> list[int]:
    strangers = random.sample([user for user in HONEST if user not in known], 4 - len(known))
    return random.sample([*known, *strangers], 4)


def soft_matches(helper: int, gainer: int, rate: float, random: Random) -> list[Match]:
    matches = []
    for _ in range(2 * SHARED):
        table = with_strangers([helper, gainer], random)
        players = {user: HONEST[user] for user in table}
        players[helper] = soft(HONEST[helper], table.index(gainer), rate)
        matches.append(play(players, random))
    return matches


def farmed_matches(second_account: Bot, random: Random) -> list[Match]:
    tables = (random.sample([FARMER, *random.sample(SECOND_ACCOUNTS, 3)], 4) for _ in range(FARMED))
    return [
        play({user: careful(1) if user == FARMER else second_account for user in table}, random)
        for table in tables
    ]


def evidence_against(user: int, matches: Sequence[Match]) -> list[Evidence]:
    own = [(str(n), m, m.users.index(user)) for n, m in enumerate(matches) if user in m.users]
    played = [Played(key, seat, m.users, m.places, m.conduct[seat]) for key, m, seat in own]
    return list(all_evidence_in(played[::-1]))


def ladder_after(matches: Iterable[Match], rule: int) -> dict[int, "Standing"]:
    from games.ladders.models import Ladder, Result
    from games.ladders.rating import Finisher, Standings

    all_time, season = Ladder(1, PRESIDENT.name), Ladder(2, PRESIDENT.name, "2027-Q1")
    standings, now = Standings(all_time), datetime.now(UTC)
    for number, match in enumerate(matches, start=1):
        early = match.early_leavers if rule > 1 else []
        result = Result(match_id=str(number), number=number, rule=rule, early_leavers=early)
        standings.enter(result, list(map(Finisher, match.users, match.places)), now, season)
    return {user: row for (ladder, user), row in standings.rows.items() if ladder == all_time.pk}


def order_by_skill(ladder: dict[int, "Standing"]) -> float:
    """Gives Spearman's correlation, with anyone who has no rank placed last."""
    known = [user for user in HONEST if user != EASY]
    ranked = sorted(known, key=lambda user: (not ladder[user].provisional, ladder[user].mu))
    return correlation(ranked, known)


def one_site(seed: int) -> dict[str, float]:
    random = Random(seed)
    honest = honest_matches(random)
    figures: dict[str, float] = {}
    for rounds in (ROUNDS // 2, ROUNDS):
        so_far = honest[: 3 * rounds]
        accused = any(evidence_against(user, so_far) for user in HONEST)
        figures[f"an honest pair stands flagged after {rounds} matches each"] = accused
    figures["an honest pair is flagged at any moment"] = any(
        evidence_against(user, honest[: count + 1])
        for count, match in enumerate(honest)
        for user in match.users
    )
    for rate in (0.5, 1):
        helper, gainer = random.sample(list(HONEST), 2)
        planted = soft_matches(helper, gainer, rate, random)
        apart = [each for each in honest if helper in each.users and gainer not in each.users]
        for past, shared in [(10, SHARED), (10, 2 * SHARED), (0, SHARED)]:
            found = evidence_against(helper, apart[:past] + planted[:shared])
            flagged = (Sign.SOFT_PLAY, gainer) in [(each.sign, each.gainer) for each in found]
            figures[f"soft play at {rate:.0%}, {past} apart and {shared} shared"] = flagged
    for rule in (1, 2):
        figures[f"rule {rule}: ranks follow skill"] = order_by_skill(ladder_after(honest, rule))
    return figures | farms(honest, random)


def farms(honest: list[Match], random: Random) -> dict[str, float]:
    tables = (with_strangers([FARMER], random) for _ in range(SHARED))
    earned = [
        play({user: HONEST.get(user, careful(1)) for user in each}, random) for each in tables
    ]
    resigned, passed = farmed_matches(resigning, random), farmed_matches(passing, random)
    figures: dict[str, float] = {}
    for name, before, farmed in [
        ("resigning farm", honest, resigned),
        ("passing farm", honest, passed),
        ("passing farm of an established player", honest + earned, passed),
    ]:
        for rule in (1, 2):
            start, end = (
                ladder_after(each, rule).get(FARMER) for each in (before, before + farmed)
            )
            figures[f"rule {rule}: {name} has a rank"] = bool(end and not end.provisional)
            gain = (end.rating if end else 1500) - (start.rating if start else 1500)
            figures[f"rule {rule}: {name} gains"] = gain
        gainers = Counter(
            each.gainer for user in SECOND_ACCOUNTS for each in evidence_against(user, farmed)
        )
        figures[f"{name} is flagged"] = FARMER in gainers
    return figures


def main(sites: int, first_seed: int) -> None:
    columns = defaultdict(list)
    with throwaway_site(), ProcessPoolExecutor(initializer=django.setup) as pool:
        for figures in pool.map(one_site, range(first_seed, first_seed + sites)):
            for name, value in figures.items():
                columns[name].append(value)
    for name, values in columns.items():
        counted = isinstance(values[0], bool)
        print(f"{name}: {f'{sum(values)} of {sites} sites' if counted else f'{fmean(values):.3f}'}")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=1)
    arguments = parser.parse_args()
    main(arguments.sites, arguments.first_seed)
