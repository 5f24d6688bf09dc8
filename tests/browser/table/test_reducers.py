"""Folding the events in the browser gives what the server would say."""

import json
import random

import pytest

from games.rules import GAMES

MATCHES = [
    ("president", 2, {"hands": 2}),
    ("president", 4, {"hands": 4}),
    ("president", 7, {"hands": 2}),
    ("drunkard", 2, {"pack": 32, "face_down": 3, "short": "lose", "max_battles": 150}),
    ("drunkard", 5, {"pack": 54, "max_battles": 100}),
    ("drunkard", 8, {"style": "neighbour", "pickup": "seat", "max_battles": 100}),
]
EVERYTHING = "the open events of a record"

# The state in the words of a view, and every sentence that describes an event.
FOLD = """async (text) => {
  const { name, header, steps, seat, renderer } = JSON.parse(text);
  const game = await (await import(renderer)).loadGame(name);
  const bare = ({ count, ...event }) => event;
  const own = {
    president: (state) => ({
      hand: state.hands[seat] ?? null,
      cards: state.hands,
      table: state.trick,
      scores: state.scores,
      hand_number: state.handNumber,
      trick_number: state.trickNumber,
      multiplier: state.multiplier,
      posts: state.posts,
      finished: state.finished,
      exchange: state.exchange.filter((each) => [each.seat, each.to].includes(seat)).map(bare),
    }),
    drunkard: ({ piles, table, battles, disputes, out }) => ({
      cards: piles, table, battles, disputes, out,
    }),
  }[name];
  let state = game.start(header);
  const views = steps.map((events) => {
    state = events.reduce(game.advance, state);
    return { counts: state.counts, leavers: state.leavers, places: state.places, ...own(state) };
  });
  const scene = { players: header.players, viewpoint: seat };
  return JSON.stringify([views, steps.flat().map((event) => game.describe(event, scene))]);
}"""


def random_match(game, seats, options):
    """Each position with the events that led to it. At a large table someone leaves."""
    chance, position, steps = random.Random(seats), game.start(seats, options), []
    while not position.over:
        if position.deal_is_due:
            pack = chance.sample(position.pack, len(position.pack))
            event = {"type": "deal", "cards": [pack[seat::seats] for seat in range(seats)]}
        elif seats > 4 and len(steps) == 20:
            event = {"type": "leave", "seat": position.contenders[0]}
        else:
            seat = chance.choice(position.to_act)
            event = {**chance.choice(position.legal(seat)), "seat": seat}
        position, events = position.apply(event)
        steps.append((position, events))
    return steps


@pytest.mark.parametrize(("name", "seats", "options"), MATCHES)
def test_the_old_state_and_the_events_make_the_fresh_view(desktop, name, seats, options):
    game = GAMES[name]
    steps = random_match(game, seats, options)
    header = {"players": [{"name": f"p{n}"} for n in range(seats)], "options": steps[0][0].options}
    desktop.goto("/accounts/login/")
    site = desktop.get_attribute("script[src$='site/site.js']", "src")

    for viewer in (0, seats - 1, None, EVERYTHING):
        seat = 0 if viewer == EVERYTHING else viewer
        seen = [
            events if viewer == EVERYTHING else [game.seen_by(event, seat) for event in events]
            for _, events in steps
        ]
        renderer = site.replace("site/site.js", "table/games.js")
        given = {"name": name, "header": header, "steps": seen, "seat": seat, "renderer": renderer}
        views, sentences = json.loads(desktop.evaluate(FOLD, json.dumps(given)))

        for (position, _), folded in zip(steps, views, strict=True):
            cards = folded.pop("cards")
            assert folded == {key: position.view(seat)[key] for key in folded}
            if viewer == EVERYTHING:
                assert cards == [list(held) for held in position.cards]
        assert [s for s in sentences if not s or "undefined" in s or "%(" in s] == []
