"""Folding the events in the browser gives what the server would say."""

import json
import random

import pytest

from games.rules import GAMES
from tests.rules.random_options import random_match, tables_with_every_value, unknown_options

MATCHES = [
    ("president", 2, {"hands": 2}),
    ("president", 4, {"hands": 4}),
    ("president", 7, {"hands": 2}),
    ("drunkard", 2, {"pack": 32, "face_down": 3, "short": "lose", "max_battles": 150}),
    ("drunkard", 5, {"pack": 54, "max_battles": 100}),
    ("drunkard", 8, {"style": "neighbour", "pickup": "seat", "max_battles": 100}),
]
# Add an option here once the browser's reducer and words follow it, or need not.
KNOWN = {
    "president": """
        hands goal pack:40,48 packs:1,2 equal:no,allowed,skips passing:free,final twos:high,low
        top_card:2o,1o,3o,5o,none highest_cuts:False,True revolution:False,True
        give_back:any,worst first_lead:last,president titles:folk,polite
    """,
    "drunkard": """
        pack:32,36,52,54 low_beats_ace:False,True style:centre,neighbour face_down
        dispute:tied,everyone short:last_card,lose pickup:winner_first,loser_first,seat
        until:one_left,first_out max_battles aim:collect,shed
    """,
}
HOUSE_RULE_EVENTS = {"president": {"skip", "revolution"}, "drunkard": {"dispute", "drop"}}
EVERYTHING = "the open events of a record"

# The state in the words of a view, and every sentence that describes an event.
FOLD = """async (text) => {
  const { name, header, steps, seat, renderer } = JSON.parse(text);
  const game = await (await import(renderer)).loadGame(name);
  const bare = ({ count, final, ...event }) => event;
  const { lockedOut } = await import(renderer.replace("games.js", "president/state.js"));
  const own = {
    president: (state) => ({
      reversed: state.reversed,
      locked_out: lockedOut(state),
      hand: state.hands[seat] ?? null,
      cards: state.hands,
      table: state.trick.map(bare),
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


def renderer_at(page):
    page.goto("/accounts/login/")
    site = page.get_attribute("script[src$='site/site.js']", "src")
    return site.replace("site/site.js", "matches/games.js")


def assert_folds_alike(page, renderer, game, steps):
    seats, options = steps[0][0].seats, steps[0][0].options
    header = {"players": [{"name": f"p{n}"} for n in range(seats)], "options": options}
    for viewer in (0, seats - 1, None, EVERYTHING):
        seat = 0 if viewer == EVERYTHING else viewer
        seen = [
            events if viewer == EVERYTHING else [game.seen_by(event, seat) for event in events]
            for _, events in steps
        ]
        given = {"name": game.name, "header": header, "steps": seen, "seat": seat}
        answer = page.evaluate(FOLD, json.dumps(given | {"renderer": renderer}))
        views, sentences = json.loads(answer)

        for (position, _), folded in zip(steps, views, strict=True):
            cards, view = folded.pop("cards"), {"reversed": False, "locked_out": []}
            view |= position.view(seat)
            assert folded == {key: view[key] for key in folded}, options
            if viewer == EVERYTHING:
                assert cards == [list(held) for held in position.cards], options
        assert [s for s in sentences if not s or "undefined" in s or "%(" in s] == []


@pytest.mark.parametrize(("name", "seats", "options"), MATCHES)
def test_the_old_state_and_the_events_make_the_fresh_view(desktop, name, seats, options):
    steps = random_match(GAMES[name], seats, options)
    assert_folds_alike(desktop, renderer_at(desktop), GAMES[name], steps)


@pytest.mark.parametrize("name", GAMES)
def test_the_browser_follows_every_value_of_every_option(desktop, name):
    game, renderer, kinds = GAMES[name], renderer_at(desktop), set()
    assert unknown_options(game, KNOWN[name]) == set()
    for seats, options in tables_with_every_value(game, random.Random(1), least=8):
        steps = random_match(game, seats, options)
        assert_folds_alike(desktop, renderer, game, steps)
        kinds |= {event["type"] for _, events in steps for event in events}
    assert HOUSE_RULE_EVENTS[name] <= kinds
