"""What a chat app shows of a link, and positions that are shared."""

import html
import re
import struct
from itertools import pairwise

import pytest

from accounts.models import Block
from games.coach.jobs import advance_a_review
from games.matches import log, store
from games.moderation.models import Report
from games.players.deletion import delete_account
from games.sharing import drawing, previews
from games.site import limits
from tests.play import person, plain_turn
from tests.series.family import again, ask, finish, opened
from tests.visitor import Visitor


@pytest.fixture
def ana(time):
    return Visitor("ana")


@pytest.fixture
def boris(time):
    return Visitor("boris")


def preview_of(address, visitor=None):
    page = (visitor or Visitor()).get(address, follow=True).text
    found = re.findall(r'property="og:(title|description|image)" content="([^"]*)"', page)
    return {name: html.unescape(text) for name, text in found}


def drawn_in(preview):
    return previews.picture_at(re.search(r"/pictures/(.*)\.png", preview["image"])[1])


def test_each_kind_of_link_has_plain_words_and_a_picture_of_its_own(ana, boris):
    match = opened(ana, seats=3, bots=["plain"], turn_seconds=86400)
    invitation = preview_of(f"/m/{match}/")
    assert invitation["title"] == "ana invites you to play President"
    assert invitation["description"] == "1 seat is free · 1 day a turn"
    ask(boris, "post", match, "/join")
    [winner] = (seat.local_name for seat in finish(match).seats if seat.place == 1)
    result = preview_of(f"/m/{match}/")
    assert result["title"] == f"President: {winner} wins the match"
    position = preview_of(f"/m/{match}/replay/?at=2")
    assert re.fullmatch(r".+ plays .* of (golds|cups|swords|clubs)", position["description"])
    again(match, ana, boris)
    ask(ana, "put", match, "/series", name="Sundays")
    series = preview_of(f"/m/{match}/series/")
    assert (series["title"], series["description"][:15]) == ("Sundays", "Match 2. Wins: ")
    puzzle = preview_of("/puzzles/")
    assert puzzle["title"] == "Can you go out first?"

    pictures = [
        drawing.png_of(drawn_in(each)) for each in (invitation, result, position, series, puzzle)
    ]
    assert len(set(pictures)) == 5
    assert {struct.unpack(">II", png[16:24]) for png in pictures} == {(1200, 630)}


def test_a_preview_shows_no_card_of_a_match_in_play_even_to_its_player(ana, boris):
    match = opened(ana, boris, options={"hands": 2})
    table = store.read(match)
    while table.position.hand_number < 2 or table.position.unanswered_tributes:
        table = plain_turn(table)
    played = {
        card
        for event in log.events_of(table.match)
        if event["type"] == "play"
        for card in event["cards"]
    }
    for seq in (1, table.match.seq - 1, table.match.seq):
        preview = preview_of(f"/m/{match}/replay/?at={seq}", ana)
        assert preview == preview_of(f"/m/{match}/replay/?at={seq}")
        assert {
            each.removeprefix("card-") for cards in drawn_in(preview).plays for each in cards
        } <= played


def test_a_picture_is_cached_and_a_forged_one_or_a_crowd_is_refused(
    ana, monkeypatch, django_assert_num_queries
):
    monkeypatch.setitem(limits.RATES, "picture", limits.Rate(1, 60))
    first, second = (
        preview_of(f"/m/{opened(ana, game='drunkard', seats=seats)}/")["image"] for seats in (5, 6)
    )
    for _ in range(2):
        answer = Visitor().get(first)
        assert (answer["Content-Type"], "immutable" in answer["Cache-Control"]) == (
            "image/png",
            True,
        )
    with django_assert_num_queries(0):
        assert Visitor().get(second).status_code == 429
        assert Visitor().get(first.replace(".png", "x.png")).status_code == 404


def a_choice(table, user):
    """The first move of this player that opens a trick, where there is always a choice."""
    events, seat = log.events_of(table.match), table.seat_of(user.pk)
    leads = (each for before, each in pairwise(events) if before["type"] in ("deal", "trick"))
    return next(each for each in leads if each["seat"] == seat)


def test_a_question_shows_one_hand_and_does_not_lead_to_its_match(ana, boris):
    match = opened(ana, boris)
    ask(ana, "post", match, "/positions", 409, at=1)
    table = finish(match)
    made = a_choice(table, person("ana"))
    body = {"at": made["seq"] - 1, "asks": True, "caption": "<b>Easy?</b>"}
    shared = ask(boris, "post", match, "/positions", 201, **body)
    question, page = shared["question"], Visitor().get(shared["url"]).text
    assert (question["view"]["seat"], question["made"]["cards"]) == (made["seat"], made["cards"])
    assert [bool(hand) for hand in question["events"][0]["cards"]].count(True) == 1
    assert (match in page, "<b>Easy" in page, "&lt;b&gt;Easy" in page) == (False, False, True)
    assert preview_of(shared["url"])["title"] == "What would you play?"
    assert len(drawn_in(preview_of(shared["url"])).hand) == len(question["view"]["hand"])
    ask(ana, "post", match, "/positions", 409, at=table.match.seq, asks=True)


def test_the_coachs_view_is_shown_only_if_its_player_shares_it(ana, boris):
    table = finish(match := opened(ana, boris))
    body = {"at": a_choice(table, person("ana"))["seq"] - 1, "asks": True}
    ask(boris, "post", match, "/positions", 403, **body, shows_coach=True)
    with_it, without = (
        ask(ana, "post", match, "/positions", 201, **body, shows_coach=each)
        for each in (True, False)
    )
    while advance_a_review():
        pass
    coach = [
        Visitor().api("get", f"/positions/{each['id']}").json()["question"]["coach"]
        for each in (with_it, without)
    ]
    assert ("cards" in coach[0]["best_move"], coach[1]) == (True, None)


def test_a_caption_stands_over_the_replay_until_it_is_removed_blocked_or_deleted(ana, boris):
    finish(match := opened(ana, boris, game="drunkard", options={"max_battles": 5}))
    shared = ask(ana, "post", match, "/positions", 201, at=3, caption="What a start")
    assert preview_of(shared["url"])["description"] == "What a start"
    replay = Visitor().get(shared["url"]).url
    boris.api("post", f"/positions/{shared['id']}/report", reason="Rude")
    assert boris.api("delete", f"/positions/{shared['id']}").status_code == 403
    Block.objects.create(by=person("zoe"), blocked=person("ana"))
    assert ["What a start" in each.get(replay).text for each in (boris, Visitor("zoe"))] == [
        True,
        False,
    ]

    type(person("root")).objects.filter(username="root").update(is_staff=True)
    remove = {"action": "remove_text", "_selected_action": Report.objects.get().pk}
    Visitor("root").post("/admin/games/report/", remove)
    assert "What a start" not in boris.get(replay).text
    delete_account(person("ana"))
    assert Visitor().get(shared["url"]).status_code == 404
