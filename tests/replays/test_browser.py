import hashlib
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from games.records import replay_lines
from tests.browser.pages import (
    PASSWORD,
    assert_sound_in_both_themes,
    fill_in_sign_up,
    fresh_name,
    sign_up,
)
from tests.records.samples import deals_of, played

PRESIDENT = played(options={"hands": 3}, leaves={60: 2})
PRESIDENT["events"][1]["timeout"] = True
DRUNKARD = played("drunkard", 3, {"max_battles": 60})


def upload(page, record):
    page.goto("/records/")
    file = {
        "name": "a.json",
        "mimeType": "text/plain",
        "buffer": json.dumps(record).encode("utf-16"),
    }
    page.get_by_label("Choose a file").set_input_files(file)
    press(page, "Show the replay")
    expect_at(page, 1)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_at(page, seq):
    expect(page.locator("#count")).to_have_text(re.compile(rf"^{seq} / "))
    expect(page.locator("#moves [aria-current]")).to_have_attribute("data-seq", str(seq))


def position(page):
    return int(page.input_value("#scrubber"))


def seqs(record, kind):
    return [event["seq"] for event in record["events"] if event["type"] == kind]


def faces(page):
    """The codes of the cards that lie face up on the board."""
    links = page.locator("#board use").evaluate_all("all => all.map(u => u.getAttribute('href'))")
    corners = page.locator("#board .card-corner").evaluate_all("a => a.map(c => c.dataset.code)")
    whole = {link.partition("#card-")[2] for link in links if "#card-" in link}
    return {*whole, *corners} - {"back"}


def finish_a_match(page, game="drunkard"):
    """As the page's own player, who opens a table against a bot and resigns."""
    return page.evaluate(
        """async (game) => {
          const { post } = await import("/static/games/site/api.js");
          const { id } = await post("/matches", { game, seats: 2, bots: ["plain"] });
          await post(`/matches/${id}/resign`);
          return id;
        }""",
        game,
    )


def test_buttons_keys_scrubber_chart_and_list_all_move_the_same_cursor(desktop):
    upload(desktop, PRESIDENT)
    last, tricks, deals = (
        len(PRESIDENT["events"]),
        seqs(PRESIDENT, "trick"),
        seqs(PRESIDENT, "deal"),
    )
    for name, seq in [
        ("Next move", 2),
        ("Next trick", tricks[0]),
        ("Next hand", deals[1]),
        ("Previous move", deals[1] - 1),
        ("Previous hand", 1),
        ("Go to the end", last),
    ]:
        press(desktop, name)
        expect_at(desktop, seq)
    expect(desktop.get_by_role("button", name="Next move")).to_be_disabled()
    expect(desktop.locator("#board")).to_contain_text("wins the match")
    for key, seq in [
        ("Home", 1),
        ("ArrowRight", 2),
        ("Shift+ArrowRight", tricks[0]),
        ("n", deals[1]),
        ("ArrowLeft", deals[1] - 1),
        ("End", last),
    ]:
        desktop.keyboard.press(key)
        expect_at(desktop, seq)
    desktop.locator("#scrubber").fill("100")
    expect_at(desktop, 100)
    expect(desktop.locator("#moves [aria-current]")).to_be_in_viewport()
    press(desktop, "Earlier moves")
    desktop.locator("#moves [data-seq='70']").click()
    expect_at(desktop, 70)
    desktop.locator(".plot").click()
    assert position(desktop) == pytest.approx(last / 2, abs=3)


def test_it_plays_by_itself_pauses_and_keeps_to_the_chosen_speed(desktop):
    desktop.clock.install()
    upload(desktop, DRUNKARD)
    desktop.clock.pause_at(desktop.evaluate("Date.now()") / 1000 + 600)
    press(desktop, "Play")
    desktop.clock.run_for(3000)
    press(desktop, "Pause")
    slowly = position(desktop)
    desktop.clock.run_for(3000)
    assert 2 < slowly == position(desktop)
    desktop.get_by_label("Speed").select_option("16")
    press(desktop, "Play")
    desktop.clock.run_for(3000)
    assert position(desktop) - slowly > 2 * slowly
    press(desktop, "Next dispute")
    assert position(desktop) in seqs(DRUNKARD, "dispute")
    expect(desktop.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_each_view_shows_only_its_own_cards_and_has_its_own_address(desktop, phone):
    upload(desktop, PRESIDENT)
    hands = deals_of(PRESIDENT)[0]["cards"]
    assert faces(desktop) == {card for hand in hands for card in hand}
    desktop.get_by_label("Whose view").select_option(label="As Boris saw it")
    assert faces(desktop) == set(hands[1])
    desktop.get_by_label("Whose view").select_option(label="As a spectator")
    assert faces(desktop) == set()

    tribute = seqs(PRESIDENT, "tribute")[0]
    desktop.locator("#scrubber").fill(str(tribute))
    expect(desktop.locator("#moves [aria-current]")).to_contain_text("pays 2 cards")
    expect(desktop).to_have_url(re.compile(rf"\?at={tribute}&as=spectator$"))
    phone.goto(desktop.url)
    expect_at(phone, tribute)
    assert faces(phone) == set()
    assert_sound_in_both_themes(phone)


def test_timeouts_leaves_and_stand_ins_are_marked(desktop):
    upload(desktop, PRESIDENT)
    [left] = seqs(PRESIDENT, "leave")
    moves = [e["seq"] for e in PRESIDENT["events"] if e["type"] == "play" and e["seat"] == 2]
    for seq, badges in [
        (2, ["Timeout"]),
        (left, ["Left"]),
        (moves[1], []),
        (moves[-1], ["Stand-in"]),
    ]:
        desktop.locator("#scrubber").fill(str(seq))
        expect(desktop.locator("#moves [aria-current] .badge")).to_have_text(badges)
    expect(desktop.locator("#ticks i")).to_have_count(2)
    assert_sound_in_both_themes(desktop)


def test_the_browser_checks_the_deals_and_catches_a_site_that_lies(desktop):
    upload(desktop, PRESIDENT)
    press(desktop, "Check the deals")
    expect(desktop.locator("#verdict")).to_contain_text("the seats and all 3 deals")

    honest = deals_of(PRESIDENT)[1]["cards"][0]

    def lie(route):
        answer = route.fetch()
        told, false = (json.dumps(hand).replace(" ", "") for hand in (honest, honest[::-1]))
        route.fulfill(response=answer, body=answer.text().replace(told, false))

    desktop.route(desktop.url, lie)
    desktop.reload()
    press(desktop, "Check the deals")
    expect(desktop.locator("#verdict li")).to_have_text(["Deal 2 is not what the shuffle gives."])


def test_the_check_holds_the_proof_to_what_this_browser_saw(desktop):
    sign_up(desktop)
    match_id = finish_a_match(desktop)
    desktop.goto(f"/m/{match_id}/replay/")
    witness = (
        "async (id) => (await import('/static/games/replays/witness.js')).noteCommitment(id, 'ab')"
    )
    desktop.evaluate(witness, match_id)
    press(desktop, "Check the deals")
    expect(desktop.locator("#verdict li")).to_have_text(
        ["The table showed this browser another commitment."]
    )


def test_the_deals_are_checked_without_the_browsers_cryptography(desktop):
    desktop.add_init_script("delete Crypto.prototype.subtle")  # as on a plain-HTTP network
    upload(desktop, DRUNKARD)
    press(desktop, "Check the deals")
    expect(desktop.locator("#verdict")).to_contain_text("They match")

    messages = [bytes(range(length)) for length in range(200)]  # past every edge of the padding
    digests = """async (messages) => {
      const { sha256 } = await import("/static/games/replays/sha256.js");
      return messages.map((message) => [...sha256(message)]);
    }"""
    found = desktop.evaluate(digests, [list(each) for each in messages])
    assert found == [list(hashlib.sha256(each).digest()) for each in messages]


def test_a_match_in_play_is_replayed_up_to_now_with_no_hidden_card(phone, server):
    host, guest = server.players(fresh_name(), fresh_name())
    match_id = host.post("/matches", game="president", seats=2)["id"]
    guest.post(f"/matches/{match_id}/join")
    player = host if host.get(f"/matches/{match_id}")["legal"] else guest
    view = player.get(f"/matches/{match_id}")
    player.post(f"/matches/{match_id}/moves", seq=view["seq"], **view["legal"][0])
    phone.goto(f"/m/{match_id}/replay/?at=2&as=open")
    expect_at(phone, 2)
    assert faces(phone) == set(view["legal"][0]["cards"])
    expect(phone.locator("#sight option")).to_have_text(["As a spectator"])


def test_playing_on_seats_the_reader_at_that_position(phone):
    name = sign_up(phone)
    upload(phone, PRESIDENT)
    press(phone, "Play on from here")
    first = PRESIDENT["events"][1]["seat"]
    expect(phone.get_by_label("Your seat")).to_have_value(str(first))
    press(phone, "Start practice")
    phone.wait_for_url(re.compile(r"/m/\w+/$"))
    view = phone.request.get(f"/api/v1/matches/{phone.url.split('/')[-2]}").json()
    assert (view["practice"], view["players"][first]["name"]) == (True, name)
    assert set(view["hand"]) == set(deals_of(PRESIDENT)[0]["cards"][first])


def test_streams_arrive_whole_and_the_account_can_then_be_deleted(phone):
    name = sign_up(phone)
    match_ids = [finish_a_match(phone, game) for game in ("drunkard", "president", "drunkard")]
    for address in (f"/archive/?player={name}", "/play/", "/records/", "/settings/data/"):
        phone.goto(address)
        assert_sound_in_both_themes(phone)

    def download(link):
        with phone.expect_download() as started:
            phone.get_by_role("link", name=link).click()
        return started.value.path()

    lines = download("Download my matches")
    with lines.open("rb") as file:
        assert [each.progress.position.over for each in replay_lines(file)] == [True] * 3
    with zipfile.ZipFile(download("Download all my data")) as archive:
        assert archive.read("matches.jsonl") == lines.read_bytes()

    phone.get_by_role("link", name="Delete my account").click()
    phone.fill("[name=password]", PASSWORD)
    phone.press("[name=password]", "Enter")
    phone.get_by_label("Type your name").fill("somebody")
    press(phone, "Delete my account for good")
    expect(phone.get_by_text("not the name of this account")).to_be_in_viewport(ratio=1)
    phone.get_by_label("Type your name").fill(name)
    press(phone, "Delete my account for good")
    expect(phone.get_by_text("Your account has been deleted.")).to_be_visible()
    assert name not in phone.request.get(f"/m/{match_ids[0]}/replay/").text()


@pytest.mark.parametrize(("record", "unit"), [(PRESIDENT, "trick"), (DRUNKARD, "battle")])
def test_the_arrows_step_and_jump_from_end_to_end_wherever_the_focus_is(desktop, record, unit):
    upload(desktop, record)
    desktop.locator("#sight").focus()
    desktop.keyboard.press("ArrowRight")
    expect_at(desktop, 2)
    expect(desktop.locator("#sight")).to_have_value("open")
    stops = sorted(seq for kind in ("deal", unit, "score", "end") for seq in seqs(record, kind))
    for key, way in [("Shift+ArrowRight", stops[1:]), ("Shift+ArrowLeft", stops[-2::-1])]:
        for seq in way:
            desktop.keyboard.press(key)
            assert position(desktop) == seq


def test_playing_on_is_not_offered_at_the_end_and_survives_signing_up(desktop):
    upload(desktop, PRESIDENT)
    desktop.keyboard.press("End")
    expect(desktop.locator("#offer-play-on")).to_be_disabled()
    desktop.locator("#scrubber").fill("9")
    expect(desktop.locator("a.header-sign-up")).to_have_attribute("href", re.compile("at%3D9$"))
    press(desktop, "Play on from here")
    desktop.get_by_label("Your seat").select_option("3")
    desktop.locator("[name=level][value=easy]").check()
    press(desktop, "Sign in to play")
    desktop.locator("a.header-sign-up").click()
    fill_in_sign_up(desktop, fresh_name())
    expect(desktop.get_by_label("Your seat")).to_have_value("3")
    expect(desktop.locator("[name=level][value=easy]")).to_be_checked()
    assert position(desktop) == 9
    press(desktop, "Start practice")
    desktop.wait_for_url(re.compile(r"/m/\w+/$"))
