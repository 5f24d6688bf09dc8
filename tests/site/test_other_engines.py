"""One whole journey in Firefox and in WebKit. Firefox makes it as on a club's plain HTTP."""

import pytest

from tests.browser import engines
from tests.browser.players import PLAYABLE
from tests.server import Server, wait_until

pytestmark = pytest.mark.slow
HAND = "() => [...document.querySelectorAll('.hand use')].map((each) => each.getAttribute('href'))"
LOOKS = """() => ({
  felt: getComputedStyle(document.querySelector(".site-header")).backgroundColor,
  pictures: [...document.querySelectorAll(".hand use")].every((each) => each.getBBox().width > 0),
  warnings: [...document.querySelectorAll(".error")].filter((each) => each.offsetParent).length,
})"""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("club"), TAPETE_PRIVATE_NETWORK="on") as running:
        yield running


def take_turn(window):
    if window.evaluate("(selector) => Boolean(document.querySelector(selector))", PLAYABLE):
        window.click(PLAYABLE)
        window.click("#controls .main-action")
    else:
        window.click(".pass")


@pytest.mark.parametrize("engine", [engines.firefox, engines.webkit])
def test_a_guest_follows_a_link_plays_a_hand_and_checks_the_deal(engine, club, tmp_path):
    [host] = club.players(f"{engine.__name__}_host")
    plan = {"seats": 4, "bots": ["plain"] * 2, "options": {"hands": 1}, "turn_seconds": None}
    match = "/matches/" + host.post("/matches", game="president", private=True, **plan)["id"]

    def guests_turn_or_the_end():
        view = host.get(match)
        if view["legal"]:
            host.post(f"{match}/moves", seq=view["seq"], **view["legal"][0])
        return (view["status"] == "finished" or view["to_act"] == [seat]) and view

    with engine(tmp_path) as window:
        window.open(f"http://{window.host}:{club.port}/m/{match.split('/')[-1]}/")
        window.click("#room button", "Take a seat")
        window.find(".hand-card")
        seat = [each["guest"] for each in host.get(match)["players"]].index(True)
        turns = 0
        while (view := wait_until(guests_turn_or_the_end))["status"] == "playing":
            window.find("#felt.is-own-turn")
            if turns == 1:
                held = window.evaluate(HAND)
                window.reload()
                window.find("#felt.is-own-turn")
                assert window.evaluate(HAND) == held != []
                looks = {"felt": "rgb(15, 74, 44)", "pictures": True, "warnings": 0}
                wait_until(lambda looks=looks: window.evaluate(LOOKS) == looks, "the table's looks")
            take_turn(window)
            wait_until(lambda seq=view["seq"]: host.get(match)["seq"] > seq, "the guest's move")
            turns += 1
        assert turns > 1

        window.find("#afterwards a", "Replay and review")
        window.open(f"http://{window.host}:{club.port}/m/{match.split('/')[-1]}/replay/")
        window.find("#findings button")  # which moves what lies below it
        window.click("#check-deals")
        window.find("#verdict .success", "The seed that this browser sent is part of the shuffle")
        window.click("[aria-label='Next move']")
        window.find("#count", "2 / ")
        assert window.evaluate("() => isSecureContext") == (window.host != engines.CLUB_HOST)
        window.click(".menu-button")
        window.click("#menu a", "My matches")
        window.find("h1", "My matches")
