"""The tables at which the network learns: every size and house rule, playing match after match."""

from random import Random

import numpy as np

from games.bots.president.hands import LEVELS, MOST_SEATS, Array, Hands
from games.bots.president.match_value import chances
from games.rules.events import Json
from games.rules.president import PRESIDENT
from games.rules.president.cards import order_of, pack_of
from games.rules.president.options import PRESETS
from games.rules.president.score import tributes

# How often a seat moves as the learner, an earlier self, the plain player, and at random. People
# are none of these, and the slips lead the learner into the positions that a coach must judge.
STYLES = {
    (1.0, 0.0, 0.0, 0.0): 58,
    (0.92, 0.0, 0.04, 0.04): 20,
    (0.0, 1.0, 0.0, 0.0): 10,
    (0.0, 0.0, 1.0, 0.0): 6,
    (0.0, 0.4, 0.4, 0.2): 6,
}
LEARNER, _, _, PLAIN, _ = STYLES
AMONG_PLAIN = 0.08  # the share of tables with one learner among plain players
SEATS = {2: 6, 3: 8, 4: 62, 5: 4, 6: 8, 7: 2, 8: 2, 9: 1, 10: 7}
LENGTHS = {1: 6, 2: 2, 3: 80, 5: 6, 8: 6}
_LARGEST_PACK = 96


class Tables:
    def __init__(self, many: int, seed: str) -> None:
        random = Random(seed)
        self._random = np.random.default_rng(random.getrandbits(32))
        sizes = [MOST_SEATS, *random.choices(list(SEATS), list(SEATS.values()), k=many - 1)]
        tables = [(seats, _options(seats, random)) for seats in sizes]
        self.styles = np.array([_styles(random) for _ in tables], np.float32)
        self._lengths = np.array(random.choices(list(LENGTHS), list(LENGTHS.values()), k=many))
        self._packs = np.array([_pack(options) for _, options in tables])
        self._posts = np.array([_posts(seats) for seats in range(MOST_SEATS + 1)])
        self.hands = Hands.at(tables)
        self.hands.hands_left = self._lengths - 1
        self._deal(self.hands.rows, np.zeros_like(self.hands.post))

    def make(self, plays: Array) -> tuple[Array, Array]:
        """Makes the plays, and deals again where a hand ends.

        Gives each seat's chance of the match and its points where a hand ended, and whether a
        match and a hand ended. A chance is less noisy than the luck of the hands to come.
        """
        hands = self.hands
        hands.make(plays)
        over, seated = hands.over, np.arange(MOST_SEATS) < hands.seats[:, None]
        points = hands.points() * (seated & over[:, None])
        rewards, rows = np.zeros((*points.shape, 2), np.float32), over.nonzero()[0]
        rewards[rows] = np.stack([chances(hands[rows]), points[rows]], 2)
        hands.scores += points
        scores = np.where(seated, hands.scores, -np.inf)
        leads = scores == scores.max(1)[:, None]
        won = over & (hands.hands_left == 0) & (leads.sum(1) == 1)
        hands.scores *= ~won[:, None]
        hands.hands_left = np.where(won, self._lengths - 1, (hands.hands_left - over).clip(0, None))
        if len(rows):
            posts = self._posts[hands.seats[:, None], hands.place] * (seated & ~won[:, None])
            self._deal(rows, posts[rows])
        return rewards, np.stack([won, over], 1)

    def _deal(self, rows: Array, posts: Array) -> None:
        hands, packs = self.hands[rows], self._packs[rows]
        shuffled = (self._random.random(packs.shape) + (packs < 0)).argsort(1).argsort(1)
        holders = shuffled % hands.seats[:, None]
        by_seat = (holders[:, None] == np.arange(MOST_SEATS)[:, None]).astype(np.float32)
        cards = by_seat @ (packs[:, :, None] == LEVELS).astype(np.float32)
        # A pack starts with the three of golds.
        self.hands[rows] = hands.dealt(cards.astype(np.int8), posts, opener=holders[:, 0])


def _options(seats: int, random: Random) -> Json:
    kind, chosen = random.random(), {}
    if kind < 0.22:
        chosen = random.choice(PRESETS).options
    elif kind < 0.3:
        for option in PRESIDENT.options:
            if option.name not in ("hands", "goal") and random.random() < 0.5:
                chosen[option.name] = random.choice(list(option.values))
    return PRESIDENT.with_defaults(seats, chosen)


def _styles(random: Random) -> list[tuple[float, ...]]:
    if random.random() < AMONG_PLAIN:
        return [LEARNER, *[PLAIN] * (MOST_SEATS - 1)]
    return random.choices(list(STYLES), list(STYLES.values()), k=MOST_SEATS)


def _pack(options: Json) -> list[int]:
    level = order_of(options).level
    levels = [level[card] for card in pack_of(options["pack"], options["packs"])]
    return levels + [-1] * (_LARGEST_PACK - len(levels))


def _posts(seats: int) -> list[int]:
    """Gives the post that follows from each place."""
    posts = [0] * MOST_SEATS
    for payer, payee, count in tributes(range(seats)):
        posts[payer], posts[payee] = -count, count
    return posts
