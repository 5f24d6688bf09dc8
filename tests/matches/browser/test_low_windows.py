"""One's whole hand and the buttons are in sight, and the plates whole, in any window."""

from playwright.sync_api import expect

from games.rules import GAMES
from games.rules.president.plain import plain_move
from tests.browser.pages import assert_no_scroll, assert_no_sideways_scroll
from tests.browser.players import Wire, call, go_to_table, view_of
from tests.server import wait_until

DAY = 86400
WINDOWS = [(320, 568), (375, 553), (390, 664), (360, 740), (740, 360), (768, 1024), (1366, 650)]
WINDOWS += [(1280, 784)]  # the lowest in which a small table has whole plates
TABLES = [
    *((game, seats, {}) for game in ("president", "drunkard") for seats in GAMES[game].seats),
    *(("president", seats, {"pack": 48, "packs": 2}) for seats in (2, 4, 7, 10)),
]
FAULTS = """async () => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const shown = (selector) => all(selector).filter((each) =>
    each.checkVisibility({ visibilityProperty: true }));
  const box = (each) => each.getBoundingClientRect();
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const name = (each) => `${each.getAttribute("class")} ${each.textContent}`;
  const faults = [];
  for (const each of shown(".hand-card, .home .pile, .actions .button, .request .button")) {
    const { left, top, right, bottom } = box(each);
    if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight)
      faults.push(`out of sight: ${name(each)}`);
  }
  const parts = shown(
    ".seat, .hand, .dock, .request, .trick-play[data-depth='0'], .stacks, .revolution-sign");
  parts.forEach((one, index) => parts.slice(0, index).forEach((other) => {
    if (meet(box(one), box(other))) faults.push(`${name(one)} covers ${name(other)}`);
  }));
  const words = document.querySelector(".has-notice")
    ? ".standings bdi, .standings small" : ".seat bdi, .seat-notes > *";
  for (const each of all(words)) {
    if (box(each).width < 20 || each.scrollWidth > each.clientWidth + 1)
      faults.push(`lost: ${name(each)}`);
  }
  const rows = new Set(shown(".actions .button").map((each) => Math.round(box(each).top)));
  return rows.size > 2 ? [...faults, "three rows of buttons"] : faults;
}"""


def faults_in_every_window(page, what):
    found = []
    for width, height in WINDOWS:
        page.set_viewport_size({"width": width, "height": height})
        found += [f"{what} at {width}×{height}: {each}" for each in page.evaluate(FAULTS)]
        assert_no_scroll(page)
    return found


def test_the_whole_hand_is_in_sight_at_every_table(signed_in):
    page, faults = signed_in("desktop"), []
    for game, seats, options in TABLES:
        plan = {"game": game, "seats": seats, "options": options, "bots": ["plain"] * (seats - 1)}
        match_id = call(page, "/matches", **plan)["id"]
        go_to_table(page, match_id)
        expect(page.locator(".is-own-turn")).to_be_visible()
        faults += faults_in_every_window(page, f"{game} for {seats} {options}")
        page.goto("about:blank")
        call(page, f"/matches/{match_id}/cancel")  # the account may have only so many
    assert faults == []


def test_ten_seats_keep_their_words_under_notices_to_the_result_and_the_replay(signed_in, duel):
    wire = Wire(page := signed_in("desktop"))
    duel(page, turn_seconds=DAY)  # so that there is a next match
    plan = {"seats": 10, "bots": ["plain"] * 9, "turn_seconds": DAY, "options": {"hands": 2}}
    match_id = call(page, "/matches", game="president", **plan)["id"]

    def own_turn():
        view = view_of(page, match_id)
        return (view["legal"] or view["status"] == "finished") and view

    while (view := wait_until(own_turn))["hand_number"] == 1 or not view["table"]:
        call(page, f"/matches/{match_id}/moves", seq=view["seq"], **plain_move(view))
    go_to_table(page, match_id)
    expect(page.locator("#missed")).to_be_visible()
    expect(page.locator(".seat-title")).to_have_count(4)
    faults = faults_in_every_window(page, "coming back")

    others = [seat for seat in view["posts"] if seat != view["seat"]]
    view["players"][others[1]]["wants_cancel"] = True
    wire.push(view, {"type": "leave", "seat": others[0], "reason": "resigned"})
    expect(page.get_by_role("button", name="Agree")).to_be_visible()
    expect(page.locator(f"[data-seat='{others[0]}']")).to_contain_text("Stand-in")
    faults += faults_in_every_window(page, "a vote")

    call(page, f"/matches/{match_id}/resign")
    page.reload()
    expect(page.locator(".standings .is-own small")).to_be_visible()
    expect(page.locator("#next-match")).to_be_visible()
    faults += faults_in_every_window(page, "the result")
    assert faults == []

    page.get_by_role("link", name="Replay").click()
    for width, height in WINDOWS:
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(".replay-transport")).to_be_in_viewport(ratio=1)
        assert_no_sideways_scroll(page)
