"""What is the same in every game: the room, the connection, clocks, and ways to leave."""

import re

from playwright.sync_api import expect

from tests.browser.pages import assert_sound_in_both_themes
from tests.browser.players import STILL, Wire, call, go_to_table, intercept, view_of
from tests.server import wait_until

MOST_BYTES = 200_000
DAY = 86400


def change_in_database(server, statement):
    imports = "from datetime import timedelta; from django.utils.timezone import now"
    server.manage("shell", "-c", f"{imports}; {statement}")


def test_the_host_arranges_the_table_and_starts_short(signed_in, rival):
    page = signed_in("phone")
    view = call(page, "/matches", game="president", seats=5)
    page.goto(f"/m/{view['id']}/")
    expect(page.locator("#room .commitment code")).to_have_text(view["commitment"])
    rival.post(f"/matches/{view['id']}/join")
    expect(page.get_by_text("Waiting for 3 more players")).to_be_visible()
    assert_sound_in_both_themes(page)

    page.get_by_role("button", name=f"Remove {rival.name}").tap()
    page.get_by_role("dialog").get_by_role("button", name="Remove").tap()
    expect(page.get_by_text("Waiting for 4 more players")).to_be_visible()
    page.get_by_label("Level of the bots").select_option("easy")
    page.get_by_role("button", name="Add a bot").tap()
    page.evaluate("scrollTo(0, 0)")
    expect(page.get_by_role("button", name="Start with 2 players")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Start with 2 players").tap()

    expect(page.locator("button.hand-card")).to_have_count(20)
    expect(page.locator(".ring .seat")).to_contain_text("Easy bot")


def test_the_lobbys_link_seats_a_player_who_can_leave_again(signed_in, rival, account):
    page = signed_in("desktop")
    match_id = rival.post("/matches", game="drunkard", seats=3)["id"]
    page.goto(f"/m/{match_id}/#join")
    expect(page.locator("#room-seats bdi")).to_have_text([rival.name, account.name])
    expect(page.get_by_role("button", name="Add a bot")).to_be_hidden()

    page.get_by_role("button", name="Leave the table").click()
    page.wait_for_url("**/play/")
    page.goto(f"/m/{match_id}/")
    expect(page.get_by_role("button", name="Take a seat")).to_be_visible()
    rival.post(f"/matches/{match_id}/resign")
    expect(page.get_by_text("This table is closed")).to_be_visible()


def test_a_spectator_sees_no_hand_and_a_first_load_is_light(signed_in, duel, visitors, server):
    match_id = duel(signed_in("desktop"))["id"]
    page, requests = visitors.desktop(**STILL), []
    page.on("requestfinished", lambda request: requests.append(request))
    go_to_table(page, match_id)
    page.wait_for_load_state("networkidle")

    expect(page.get_by_text("You are watching this match.")).to_be_visible()
    assert page.locator(".hand-card").count() >= 19
    assert page.locator(".hand use:not([href$='#card-back']), #controls button").count() == 0
    assert any(request.url.endswith("spanish.svg") for request in requests)
    assert [each.url for each in requests if not each.url.startswith(server.url)] == []
    sizes = [request.sizes() for request in requests]
    assert sum(s["responseBodySize"] + s["responseHeadersSize"] for s in sizes) <= MOST_BYTES


def test_a_move_that_was_lost_with_its_socket_is_sent_again(signed_in, duel):
    page, lost = signed_in("desktop"), []

    def lose_the_first_move(socket):
        server = socket.connect_to_server()

        def lose(text):
            lost.append(text)
            server.close()

        if not lost:
            intercept(socket, lose)

    page.route_web_socket(re.compile("/ws/v1/matches"), lose_the_first_move)
    view = duel(page, "drunkard")
    go_to_table(page, view["id"])
    page.keyboard.press("Space")

    expect(page.locator(".stack-of-cards").last.get_by_role("img")).to_be_visible()
    assert len(lost) == 1
    assert view_of(page, view["id"])["seq"] > view["seq"]


def test_a_move_made_before_the_sockets_first_view_is_sent_once(signed_in, duel):
    page, sent, held, ends = signed_in("desktop"), [], [], []

    def hold_the_greeting(socket):
        server = socket.connect_to_server()
        server.on_message(lambda text: held.append(text))
        intercept(socket, lambda text: sent.append(text))
        ends.append(socket)

    page.route_web_socket(re.compile("/ws/v1/matches"), hold_the_greeting)
    go_to_table(page, duel(page, "drunkard")["id"])
    wait_until(lambda: page.title() and held)  # asking the page lets Playwright run the route
    page.keyboard.press("Space")
    with page.expect_response(re.compile("/chat")):  # asked for after the greeting
        ends[0].send(held[0])

    assert sum('"flip"' in text for text in sent) == 1


def test_a_page_starts_afresh_if_the_log_shrank_or_its_player_signed_out(signed_in, duel):
    wire = Wire(page := signed_in("desktop"))
    view = duel(page)
    go_to_table(page, view["id"])
    with page.expect_navigation():
        wire.push(view | {"seq": view["seq"] - 1})
    expect(page.locator(".is-own-turn")).to_be_visible()

    page.context.clear_cookies(name="sessionid")
    wire.server_end.close()

    expect(page.get_by_role("link", name="Sign in to play")).to_be_visible()


def test_a_player_is_warned_of_a_missed_turn_and_told_of_a_forfeit(signed_in, duel):
    wire = Wire(page := signed_in("phone"))
    view = duel(page)
    seat, detail = view["seat"], page.locator("#guidance-detail")
    go_to_table(page, view["id"])

    wire.push(view, {"type": "pass", "seat": seat, "timeout": True})
    expect(detail).to_contain_text("You missed a turn")
    view["players"][seat]["left"] = True
    wire.push(view | {"legal": []}, {"type": "leave", "seat": seat, "reason": "forfeit"})
    expect(detail).to_contain_text("You were away too long")


def test_the_countdown_ignores_a_wrong_clock_and_a_timeout_is_marked(signed_in, duel, account):
    page = signed_in("desktop")
    page.add_init_script("const { now } = Date; Date.now = () => now() + 3600e3;")
    hurried = duel(page, "drunkard", turn_seconds=5)["id"]  # first, so that it runs out meanwhile
    go_to_table(page, duel(page, "drunkard", turn_seconds=600)["id"])
    expect(page.locator(".home").get_by_role("timer")).to_have_text(re.compile(r"^(10:00|9:\d\d)$"))

    go_to_table(page, hurried)
    marked = page.locator("#moves .is-timeout", has_text=f"{account.name} flips").first
    expect(marked).to_contain_text("(out of time)")


def test_resigning_asks_first_and_leaves_a_stand_in(signed_in, rival):
    page = signed_in("phone")
    match_id = call(page, "/matches", game="president", seats=3, bots=["plain"])["id"]
    rival.post(f"/matches/{match_id}/join")
    go_to_table(page, match_id)

    page.get_by_role("button", name="About this table").tap()
    page.get_by_role("button", name="Resign").tap()
    page.get_by_role("button", name="Keep playing").tap()
    assert not any(player["left"] for player in view_of(page, match_id)["players"])
    page.get_by_role("button", name="About this table").tap()
    page.get_by_role("button", name="Resign").tap()
    page.get_by_role("dialog").get_by_role("button", name="Resign").tap()

    expect(page.locator(".home .seat")).to_contain_text("Stand-in")
    expect(page.locator("#controls")).to_be_hidden()


def test_a_match_is_cancelled_when_everyone_agrees(signed_in, duel, rival):
    page = signed_in("desktop")
    match_id = duel(page)["id"]
    go_to_table(page, match_id)
    rival.post(f"/matches/{match_id}/cancel")

    expect(page.get_by_text(f"{rival.name} asks to cancel")).to_be_visible()
    page.get_by_role("button", name="Agree").click()

    expect(page.get_by_role("heading", name="The match was cancelled")).to_be_visible()


def test_an_idle_player_is_replaced_and_a_rematch_follows(signed_in, duel, rival, server):
    page = signed_in("desktop")
    view = duel(page, "drunkard")
    while view["legal"]:
        view = call(page, f"/matches/{view['id']}/moves", seq=view["seq"], type="flip")
    seats = f"Seat.objects.filter(match='{view['id']}', turn__isnull=False)"
    change_in_database(server, f"{seats}.update(waiting_since=now() - timedelta(minutes=11))")
    go_to_table(page, view["id"])

    page.get_by_role("button", name="Replace with a stand-in").click()
    expect(page.get_by_role("heading", name="You win", exact=True)).to_be_visible()
    page.get_by_role("button", name="Rematch").click()

    expect(page.get_by_text("Waiting for 1 more player")).to_be_visible()
    expect(page.get_by_text("the others have been invited")).to_be_visible()
    assert rival.get(f"/matches/{view['id']}")["rematch"] in page.url


def test_presence_and_chat_reach_a_phone(signed_in, duel, rival):
    page = signed_in("phone")
    match_id = duel(page)["id"]
    go_to_table(page, match_id)
    expect(page.locator(".ring").get_by_role("img", name="Not at the table")).to_be_visible()

    with rival.socket(match_id):
        rival.post(f"/matches/{match_id}/chat", text="<b>hola</b>")
        expect(page.locator(".has-unread")).to_be_visible()
        page.get_by_role("button", name="Chat").tap()
        expect(page.get_by_text("<b>hola</b>")).to_be_visible()
        expect(page.locator(".has-unread")).to_have_count(0)
        expect(page.locator(".ring .presence.is-present")).to_be_visible()

    page.set_viewport_size({"width": 1280, "height": 800})  # as a tablet that is turned
    expect(page.locator("#side.is-open")).to_have_count(0)


def test_coming_back_by_correspondence_shows_what_was_missed_and_leads_on(signed_in, duel, rival):
    page = signed_in("phone")
    duel(page, turn_seconds=DAY)
    view = duel(page, "drunkard", turn_seconds=DAY)
    path = f"/matches/{view['id']}"
    go_to_table(page, view["id"])
    expect(page.locator("#guidance-detail")).to_contain_text("The turn ends")
    expect(page.locator(".ring .presence")).to_be_visible()  # the visit has been noted
    page.goto("about:blank")
    rival.http.put(f"{path}/orders", json={"flip": "battles", "battles": 3}).raise_for_status()
    call(page, f"{path}/orders", "PUT", flip="battles", battles=2)

    go_to_table(page, view["id"])
    expect(page.locator("#missed [data-type=battle]")).to_have_count(2)
    expect(page.locator("#missed li").first).to_contain_text("Battles taken:")
    assert_sound_in_both_themes(page)
    page.get_by_role("button", name="Flip", exact=True).tap()

    expect(page.locator("#missed")).to_be_hidden()
    page.get_by_role("link", name="Next match", exact=True).tap()
    expect(page).to_have_url(re.compile(f"/m/(?!{view['id']})"))
