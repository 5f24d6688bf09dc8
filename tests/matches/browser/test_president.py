import json
import re

import pytest
from playwright.sync_api import expect

from games.rules.president.plain import plain_move
from tests.browser.pages import (
    assert_no_scroll,
    assert_no_sideways_scroll,
    assert_sound_in_both_themes,
)
from tests.browser.players import (
    INDEX_CORNER,
    PLAYABLE,
    SELECTED,
    STILL,
    Toucher,
    call,
    go_to_table,
    intercept,
    view_of,
)
from tests.server import wait_until

LEAST_STRIP = 22  # pixels of each card that a finger can reach
BOXES = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"


def play_on(page, rival, match_id, until):
    """Both play plainly through the API until the page's view is as wanted."""
    view = view_of(page, match_id)
    while not until(view):
        if view["legal"]:
            view = call(page, f"/matches/{match_id}/moves", seq=view["seq"], **plain_move(view))
        else:
            theirs = rival.get(f"/matches/{match_id}")
            rival.post(f"/matches/{match_id}/moves", seq=theirs["seq"], **plain_move(theirs))
            view = view_of(page, match_id)
    return view


def codes(page, selector):
    return [each.get_attribute("data-key").split(":")[0] for each in page.locator(selector).all()]


def overlapping(boxes):
    def meet(a, b):
        across = a["left"] < b["right"] and b["left"] < a["right"]
        return across and a["top"] < b["bottom"] and b["top"] < a["bottom"]

    return [(a, b) for index, a in enumerate(boxes) for b in boxes[:index] if meet(a, b)]


def assert_every_card_can_be_touched(page, count):
    cards = page.locator("button.hand-card")
    expect(cards).to_have_count(count)
    covered = cards.evaluate_all(
        """(cards, strip) => cards.filter((card) => {
          const { x, y } = card.getBoundingClientRect();
          return !card.contains(document.elementFromPoint(x + strip, y + strip));
        }).length""",
        LEAST_STRIP,
    )
    assert covered == 0
    expect(page.locator(".actions")).to_be_in_viewport(ratio=1)
    assert_no_sideways_scroll(page)


def test_one_tap_selects_the_set_that_the_trick_needs_and_play_names_it(signed_in, duel, rival):
    page = signed_in("phone")

    def can_answer_a_pair(view):
        pairs = [move["cards"] for move in view["legal"] if len(move.get("cards", ())) == 2]
        return view["table"] and pairs and "2o" not in pairs[0]  # that one is enough alone

    view = play_on(page, rival, duel(page, options={"hands": 30})["id"], can_answer_a_pair)
    go_to_table(page, view["id"])
    legal = [move["cards"] for move in view["legal"] if "cards" in move]
    assert set(codes(page, PLAYABLE)) == {card for cards in legal for card in cards}

    pair = next(cards for cards in legal if len(cards) == 2)
    page.locator(f"[data-key='{pair[0]}:0']").tap(position=INDEX_CORNER)
    assert codes(page, SELECTED) == pair
    page.get_by_role("button", name=re.compile(r"^Play a pair of \w+s$")).tap()

    expect(page.locator("#announcements")).to_contain_text("plays a pair of")
    assert not set(pair) & set(codes(page, "button.hand-card"))


def test_the_play_to_beat_lies_on_top_of_those_that_it_beat(signed_in, duel, rival):
    page = signed_in("desktop")
    view = play_on(page, rival, duel(page)["id"], lambda view: len(view["table"]) >= 2)
    go_to_table(page, view["id"])

    uppermost = page.locator(".trick-pile").evaluate(
        """(pile) => {
          const { x, y, width, height } = pile.getBoundingClientRect();
          return document.elementFromPoint(x + width / 2, y + height / 2).closest("svg")
            .dataset.moves;
        }"""
    )
    assert uppermost in view["table"][-1]["cards"]


def test_an_update_leaves_the_selection_alone(signed_in, duel, rival):
    page = signed_in("phone")
    view = play_on(page, rival, duel(page)["id"], lambda view: not view["legal"])
    go_to_table(page, view["id"])
    page.locator("button.hand-card").first.tap(position=INDEX_CORNER)
    chosen = codes(page, SELECTED)
    assert chosen
    assert "Your turn" not in page.title()
    place = page.locator(".hand").bounding_box()

    play_on(page, rival, view["id"], lambda view: view["legal"])

    expect(page).to_have_title(re.compile(r"^(\(\d+\) )?Your turn"))
    expect(page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("icon-turn"))
    assert codes(page, SELECTED) == chosen
    assert page.locator(".hand").bounding_box()["y"] == pytest.approx(place["y"], abs=1)


def test_a_move_shows_at_once_and_is_put_back_with_the_reason_if_refused(signed_in, duel, rival):
    page, held = signed_in("phone", reduced_motion="no-preference"), []

    def hold_moves(socket):
        server = socket.connect_to_server()
        intercept(socket, lambda text: held.append((server, json.loads(text))))

    page.route_web_socket(re.compile("/ws/v1/matches"), hold_moves)
    view = play_on(page, rival, duel(page)["id"], lambda view: len(view["legal"]) > 1)
    go_to_table(page, view["id"])
    expect(page.locator(".is-own-turn")).to_be_visible()
    Toucher(page).play()
    expect(page.locator("button.hand-card")).not_to_have_count(len(view["hand"]))
    expect(page.locator("#guidance")).to_have_text("Sending your move…")
    server, move = wait_until(lambda: page.title() and held)[0]
    expect(page.locator("[data-depth='0'] svg")).to_have_count(len(move["cards"]))

    server.send(json.dumps(move | {"cards": [view["hand"][0], view["hand"][-1]]}))

    expect(page.locator("#guidance")).to_have_text("Cards played together must be of one rank")
    assert codes(page, "button.hand-card") == view["hand"]
    assert codes(page, SELECTED) == move["cards"]


def test_the_summary_leads_to_the_exchange_and_22_cards_fit_a_phone(signed_in, duel, rival):
    page = signed_in("phone")
    view = duel(page, options={"hands": 30})
    match_id = view["id"]
    # The rival only ever passes or leads one card, so the page's player ends as president.
    while view["hand_number"] == 1:
        if view["legal"]:
            move = plain_move(view)
            if len(move.get("cards", ())) == len(view["hand"]):
                go_to_table(page, match_id)
            view = call(page, f"/matches/{match_id}/moves", seq=view["seq"], **move)
        else:
            theirs = rival.get(f"/matches/{match_id}")
            rival.post(f"/matches/{match_id}/moves", seq=theirs["seq"], **theirs["legal"][-1])
            view = view_of(page, match_id)

    expect(page.locator(".standings tbody tr")).to_have_text(
        [re.compile(r"President\+22$"), re.compile("Comemierda−1−1$")]
    )
    clipped = "(cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length"
    assert page.locator(".standings tbody th").evaluate_all(clipped) == 0
    Toucher(page).go_on()
    expect(page.locator("#guidance")).to_have_text(f"Choose 2 cards to give back to {rival.name}.")
    assert_every_card_can_be_touched(page, 22)
    assert sorted(codes(page, ".is-fresh")) == sorted(view["exchange"][0]["cards"])
    assert_sound_in_both_themes(page)

    Toucher(page).give()
    expect(page.locator(".exchange figure svg")).to_have_count(4)
    page.evaluate("document.documentElement.dataset.polite = ''")
    page.locator("button.hand-card").first.tap(position=INDEX_CORNER)
    expect(page.locator(".ring .seat-title")).to_have_text("Pauper")


def test_a_hand_of_48_cards_fits_a_phone(signed_in):
    page = signed_in("phone")
    options = {"pack": 48, "packs": 2}
    view = call(page, "/matches", game="president", seats=2, bots=["plain"], options=options)
    go_to_table(page, view["id"])
    assert_every_card_can_be_touched(page, 48)


@pytest.mark.parametrize("device", ["phone", "desktop"])
def test_ten_seats_fit_round_the_felt_in_the_order_of_play(signed_in, device):
    page = signed_in(device)
    view = call(page, "/matches", game="president", seats=10, bots=["plain"] * 9)
    go_to_table(page, view["id"])
    expect(page.locator(".is-own-turn")).to_be_visible()

    expect(page.locator(".seat")).to_have_count(10)
    assert overlapping(page.locator(".seat, .trick, .hand").evaluate_all(BOXES)) == []
    following, preceding = (
        page.locator(f"[data-seat='{(view['seat'] + step) % 10}']").bounding_box()
        for step in (1, -1)
    )
    assert following["x"] > preceding["x"]  # turns go to the right
    assert_every_card_can_be_touched(page, 8)
    assert_sound_in_both_themes(page)


def test_ten_seats_and_a_notice_fit_a_phone_and_bots_are_named_in_russian(visitors, rival):
    view = rival.post("/matches", game="president", seats=10, bots=["plain"] * 9)
    page = visitors.phone(locale="ru", **STILL)
    go_to_table(page, view["id"])

    expect(page.locator("#sign-in-to-play")).to_be_visible()
    expect(page.locator(".seat-name", has_text="Бот")).to_have_count(9)
    assert_no_scroll(page)


def test_an_order_saved_after_its_trick_has_ended_spares_the_next(signed_in, duel, rival):
    page = signed_in("phone")
    view = play_on(page, rival, duel(page)["id"], lambda view: view["table"])
    go_to_table(page, view["id"])
    page.get_by_role("button", name="Plan").tap()
    page.get_by_label("In this trick").select_option("pass")

    def waits_in_a_later_trick(later):
        return later["trick_number"] > view["trick_number"] and not later["legal"]

    play_on(page, rival, view["id"], waits_in_a_later_trick)
    page.get_by_role("button", name="Save").tap()

    expect(page.locator(".plan-panel")).to_be_hidden()
    assert view_of(page, view["id"])["orders"] == {}


def test_a_standing_order_passes_for_the_rest_of_the_trick(signed_in, duel, rival):
    page = signed_in("phone")
    view = play_on(page, rival, duel(page)["id"], lambda view: view["legal"] and view["table"])
    go_to_table(page, view["id"])

    page.get_by_role("button", name="Plan").tap()
    assert_sound_in_both_themes(page)
    page.get_by_role("button", name="Pass if I cannot play").tap()
    page.get_by_label("In this trick").select_option("pass")
    page.get_by_role("button", name="Save").tap()

    expect(page.locator(".trick-caption")).to_have_text(f"{rival.name} takes the trick")
    assert view_of(page, view["id"])["orders"] == {"pass_when_stuck": True}
    page.get_by_role("button", name="Plan").tap()
    expect(page.get_by_label("In this trick")).to_have_value("")
    page.get_by_role("button", name="Cancel", exact=True).tap()
    page.get_by_role("button", name="Score").tap()
    page.get_by_text("Earlier tricks of this hand").tap()
    expect(page.locator(".earlier-tricks li").first).to_contain_text(rival.name)
    assert_sound_in_both_themes(page)
