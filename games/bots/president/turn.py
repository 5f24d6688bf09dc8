"""The turn that a view shows, as choices that can be tried out in a guessed world."""

from collections.abc import Iterable
from typing import cast

from games.bots.president.belief import World
from games.bots.president.dealing import give_back, hand_over, posts_after
from games.bots.president.instinct import trained
from games.bots.president.sketch import LEVEL, Play, Sketch, play_of
from games.rules.events import Json, Move
from games.rules.president.cards import TWO_OF_GOLDS
from games.rules.president.score import tributes

Choice = tuple[int, ...]  # a Play, or the levels of the cards to give back

_GIFT_SHARPNESS = 25  # puts the value of a hand on the scale of the policy's log-odds


def choice_of(move: Move) -> Choice:
    cards = move.get("cards", [])
    return tuple(sorted(LEVEL[c] for c in cards)) if move["type"] == "give" else play_of(cards)


class Turn:
    def __init__(self, view: Json) -> None:
        self.view = view
        self.seat: int = view["seat"]
        self.is_gift = view["legal"][0]["type"] == "give"
        self._posts = posts_after(view["posts"], len(view["counts"]))
        # Moves that differ only in suits are one choice; of two gold twos, one is kept back.
        self.moves: dict[Choice, Move] = {}
        for move in sorted(view["legal"], key=lambda m: m.get("cards", []).count(TWO_OF_GOLDS)):
            self.moves.setdefault(choice_of(move), move)

    def sketch(self, world: World) -> Sketch:
        """The table as it stands in `world`. The exchange must be over."""
        hands = [hand[:] for hand in world.hands]
        sketch = Sketch(hands, self.seat, world.plain, self._posts, self.view["finished"])
        for passes, move in enumerate(reversed(self.view["table"])):
            if move["type"] == "play":
                sketch.top, sketch.owner = play_of(move["cards"]), move["seat"]
                sketch.waiting = sketch.holders - bool(sketch.sizes[sketch.owner]) - passes
                break
        return sketch

    def after(self, world: World, choices: Iterable[Choice]) -> list[Sketch]:
        if self.is_gift:
            return [self._after_gift(world, choice) for choice in choices]
        before, sketches = self.sketch(world), []
        for choice in choices:
            sketches.append(before.copy())
            sketches[-1].make(cast(Play, choice))
        return sketches

    def first_impressions(self, world: World) -> dict[Choice, float]:
        """Every choice, the most promising first, with its log-odds against that one."""
        if self.is_gift:
            sketches = self.after(world, self.moves)
            for sketch in sketches:
                sketch.turn = self.seat
            scores = [_GIFT_SHARPNESS * trained().prospects(sketch) for sketch in sketches]
        else:
            scores = trained().scores(self.sketch(world), cast(list[Play], list(self.moves)))
        ranked = sorted(zip(scores, self.moves, strict=True), reverse=True)
        return {choice: score - ranked[0][0] for score, choice in ranked}

    def _after_gift(self, world: World, gift: Choice) -> Sketch:
        hands = [hand[:] for hand in world.hands]
        for payer, payee, count in tributes(self.view["posts"]):
            if payee == self.seat:
                hand_over(hands[payee], hands[payer], gift)
            elif payee in self.view["to_act"]:
                give_back(hands[payee], hands[payer], count, world.plain[payee])
        return Sketch(hands, self.view["posts"][-1], world.plain, self._posts)
