"""How often a review flags each kind of player, and how many of their mistakes get a theme.

python -m benchmarks.review [--matches 8] [--seed 1] [--sample FILE]
"""

import json
import os
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean, pstdev
from time import process_time

import django
from tqdm import tqdm

from games.bots import choose
from games.bots.careless import move_with_care
from games.bots.estimate import share_of
from games.bots.president.sight import unseen_cards
from games.bots.president.themes import theme_of
from games.bots.review import Case
from games.rules.events import Event, Json
from games.rules.president import PRESIDENT
from games.rules.president.cards import low_to_high
from games.rules.president.trick import top_of
from games.rules.progress import Progress
from games.rules.shuffle import SECRET_BYTES, Shuffle

PLAYERS = ("easy", "plain", "careless", "hard")
CARE = 0.6
SAMPLE = 50


def played(random: Random) -> list[Event]:
    shuffle, progress = Shuffle(random.randbytes(SECRET_BYTES)), Progress(PRESIDENT.start(4))
    log: list[Event] = []
    while not (position := progress.position).over:
        if position.deal_is_due:
            event = position.deal_from(shuffle, progress.deals + 1)
        elif PLAYERS[seat := position.to_act[0]] == "careless":
            event = move_with_care(PRESIDENT, position, seat, CARE, random) | {"seat": seat}
        else:
            seen = position.view(seat), [PRESIDENT.seen_by(each, seat) for each in log]
            event = choose(PRESIDENT.name, PLAYERS[seat], *seen, random) | {"seat": seat}
        progress, events = progress.after(event)
        log += events
    return log


def reviewed(log: list[Event], seat: int) -> list[Json]:
    """Gives the findings, each with enough of its position for a reader to judge its reason."""
    findings = []
    for question in Case(game=PRESIDENT.name, options={}, seats=4, log=log, seat=seat).questions():
        view = question.view
        position = {
            "hand": view["hand"],
            "to_beat": top_of(view),
            "rivals_hold": [view["counts"][(seat + step) % 4] for step in (1, 2, 3)],
            "unseen": low_to_high(unseen_cards(view, question.history).elements()),
        }
        findings.append(question.answer() | {"position": position, "times": view["multiplier"]})
    return findings


def write_sample(mistakes: list[Json], file: Path, random: Random) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from games.coach.sentences import explained

    with file.open("w") as sample:
        for each in random.sample(mistakes, min(SAMPLE, len(mistakes))):
            moves = {name: each["why"][name] for name in ("worse", "better")}
            print(json.dumps(each["position"] | moves | explained(each["why"])), file=sample)


def share(hits: int, tries: int) -> str:
    return "{:.1%} ({:.1%} to {:.1%})".format(*share_of(hits, tries))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=8)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sample", type=Path, help=f"write {SAMPLE} mistakes there, with reasons")
    given = parser.parse_args()
    random = Random(given.seed)
    logs = [played(random) for _ in range(given.matches)]
    started, mistakes, luck = process_time(), [], []
    for seat, player in enumerate(PLAYERS):
        findings = [each for log in tqdm(logs, disable=None) for each in reviewed(log, seat)]
        moves = [each for each in findings if each["kind"] == "move"]
        flagged = [each for each in moves if each["mistake"]]
        loss = fmean(each["best_points"] - each["points"] for each in moves)
        fine = sum("gain" in each for each in moves) / len(moves)
        print(f"{player}: {share(len(flagged), len(moves))} of {len(moves)} flagged,", end=" ")
        print(f"{fine:.1%} fine, {loss:.3f} points lost a decision")
        mistakes += flagged if player != "hard" else []
        luck += [each["luck"] / each["times"] for each in findings if each["kind"] == "deal"]
    print(f"A review: {(process_time() - started) / 4 / len(logs):.1f} s of processor time")
    print(f"The standard deviation of a deal's luck: {pstdev(luck):.2f}")
    themes = Counter(theme_of(each["why"]) for each in mistakes)
    print(f"With a theme: {share(len(mistakes) - themes['other'], len(mistakes))}", dict(themes))
    if given.sample:
        write_sample(mistakes, given.sample, random)


if __name__ == "__main__":
    main()
