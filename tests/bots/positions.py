"""President positions for the bots' tests, made by the real rules."""

from random import Random

from games.rules.president import PRESIDENT
from games.rules.progress import Progress


class Sitting:
    """A match with its log."""

    def __init__(self, seats, **options):
        self.progress, self.log = Progress(PRESIDENT.start(seats, options)), []

    @classmethod
    def typed(cls, *hands, **options):
        """Hands such as "3o 7c". With no 3o among them, seat 0 leads."""
        return cls(len(hands), **options).deal(*hands)

    @property
    def position(self):
        return self.progress.position

    @property
    def seat(self):
        return self.position.to_act[0]

    def seen(self, seat=None):
        """The view and the history of a seat; by default, of the one to act."""
        seat = self.seat if seat is None else seat
        return self.position.view(seat), [PRESIDENT.seen_by(event, seat) for event in self.log]

    def apply(self, event):
        self.progress, events = self.progress.after(event)
        self.log += events
        return self

    def deal(self, *hands):
        return self.apply({"type": "deal", "cards": [hand.split() for hand in hands]})

    def play(self, *turns):
        """Turns such as "7c 7e", or "" for a pass."""
        for cards in map(str.split, turns):
            move = {"type": "play", "cards": cards} if cards else {"type": "pass"}
            self.apply(move | {"seat": self.seat})
        return self

    def turns(self, seed, move=None):
        """Plays on with shuffled deals, by default at random, and yields before each move."""
        random = Random(seed)
        while not self.position.over:
            if self.position.deal_is_due:
                pack, seats = list(self.position.pack), self.position.seats
                random.shuffle(pack)
                self.apply({"type": "deal", "cards": [pack[seat::seats] for seat in range(seats)]})
            yield self
            view = self.position.view(self.seat)
            self.apply((move(view) if move else random.choice(view["legal"])) | {"seat": self.seat})

    def until(self, reached, seed, move=None):
        return next(sitting for sitting in self.turns(seed, move) if reached(sitting.position))
