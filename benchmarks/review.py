"""How often a review flags the hard bot's own moves, and how often random ones.

python -m benchmarks.review [--matches 8] [--seed 1]
"""

from argparse import ArgumentParser
from random import Random
from time import process_time

from tqdm import tqdm

from games.bots.arena import play_bout
from games.bots.estimate import share_of
from games.bots.review import Case

LINE_UP = ("hard", "plain", "easy", "flat")


def flags(seed: int, number: int) -> tuple[list[bool], list[bool], float]:
    """For each decision of the hard bot: its move, and a random one instead. Then the seconds."""
    record, random = play_bout(LINE_UP, seed, number).record, Random(f"{seed}:{number}")
    case = Case(
        game=record["game"],
        options=record["options"],
        seats=len(LINE_UP),
        log=record["events"],
        seat=record["players"].index("hard-1"),
    )
    started = process_time()
    answered = [(question, question.answer()) for question in case.questions()]
    seconds, own, at_random = process_time() - started, [], []
    for question, finding in answered:
        if finding["kind"] == "move":
            move = random.choice(question.view["legal"]) | {"seq": finding["seq"]}
            own.append(finding["mistake"])
            at_random.append(question._replace(event=move).answer()["mistake"])
    return own, at_random, seconds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=8)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    matches = [flags(given.seed, number) for number in tqdm(range(given.matches), disable=None)]
    own, at_random, seconds = zip(*matches, strict=True)
    for name, by_match in (("hard's own moves", own), ("random moves", at_random)):
        flagged = [flag for match in by_match for flag in match]
        share = "{:.1%} ({:.1%} to {:.1%})".format(*share_of(sum(flagged), len(flagged)))
        print(f"{name}: {share} of {len(flagged)} flagged")
    print(f"a review: {sum(seconds) / len(seconds):.1f} s of processor time")


if __name__ == "__main__":
    main()
