"""The first places of `hard` against three `plain` players, under each named set of rules."""

import sys
from argparse import ArgumentParser

from games.bots.arena import play_bout, standings
from games.rules.president import PRESIDENT

LINE_UP = ("hard", "plain", "plain", "plain")
LEAST_SHARE = 0.55


def main() -> int:
    """Fails unless every interval lies wholly above `LEAST_SHARE`."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=160, help="under each set")
    parser.add_argument("--seed", type=int, default=2027)
    given, lows = parser.parse_args(), []
    for preset in PRESIDENT.presets:
        bouts = (play_bout(LINE_UP, given.seed, n, preset.options) for n in range(given.matches))
        firsts = standings(LINE_UP, [bout.results for bout in bouts])[0].firsts
        print("{:<14}{:.1%} ({:.1%} to {:.1%})".format(preset.title, *firsts), flush=True)
        lows.append(firsts.low)
    return int(min(lows) < LEAST_SHARE)


if __name__ == "__main__":
    sys.exit(main())
