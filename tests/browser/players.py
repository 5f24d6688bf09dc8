"""People at the table page, who use nothing but a finger or nothing but the keyboard."""

import json
import re

from playwright.sync_api import expect

from tests.server import wait_until

STILL = {"reduced_motion": "reduce"}  # so that nothing is played back at a human pace
PLAYABLE = "button.hand-card[aria-disabled=false]"
SELECTED = "button.hand-card[aria-pressed=true]"
INDEX_CORNER = {"x": 10, "y": 20}  # the part of a card that the next one leaves uncovered

_MOMENT = """() => {
  const shown = (selector) => document.querySelector(selector)?.checkVisibility();
  if (document.querySelector("#afterwards:not([hidden])")) return "over";
  if (shown("#skip")) return "interval";
  if (!shown("#felt.is-own-turn")) return "waiting";
  if (!shown(".hand")) return "flip";
  if (shown(".exchange") && !shown(".pass")) return "give";
  return shown(".hand-card[aria-disabled=false]") ? "play" : "pass";
}"""
_KEY_TOWARDS = """(control) => {
  if (control === document.activeElement) return "Enter";
  const place = document.activeElement.compareDocumentPosition(control);
  return place & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab";
}"""


def moment(page):
    """What the table asks of its player now."""
    return page.evaluate(_MOMENT)


def call(page, route, method="POST", **body):
    """Calls the API as whoever is signed in on `page`."""
    token = next(each["value"] for each in page.context.cookies() if each["name"] == "csrftoken")
    headers = {"X-CSRFToken": token, "Content-Type": "application/json"}
    answer = page.request.fetch(
        f"/api/v1{route}", method=method, data=json.dumps(body), headers=headers
    )
    assert answer.ok, answer.text()
    return answer.json()


def view_of(page, match_id):
    return page.request.get(f"/api/v1/matches/{match_id}").json()


def go_to_table(page, match_id):
    page.goto(f"/m/{match_id}/")
    expect(page.locator(".home .seat")).to_be_visible()


def intercept(socket, hear):
    """Gives `hear` what a page sends, but for its routine reports of how far it has shown."""
    socket.on_message(lambda text: "shown" in json.loads(text) or hear(text))


class Wire:
    """Stands between a page and its socket, to tell it what would take long to bring about."""

    def __init__(self, page):
        self.page, self.sockets = page, []
        page.route_web_socket(re.compile("/ws/v1/matches"), lambda socket: self._join(socket))

    def _join(self, socket):
        self.server_end = socket.connect_to_server()
        self.sockets.append(socket)

    @property
    def page_end(self):
        """A page is drawn before its socket opens. Playwright hears of that only during a call."""
        return wait_until(lambda: self.page.evaluate("null") or self.sockets, "the socket")[-1]

    def push(self, view, *events):
        stamped = [{"seq": view["seq"], "at": "2027-01-01T00:00:00Z", **each} for each in events]
        self.page_end.send(json.dumps({"events": stamped, "view": view}))


class Person:
    def __init__(self, page):
        self.page, self.moves = page, 0

    def act(self):
        """Does what the table asks, if anything, and returns what that was."""
        asked = moment(self.page)
        if asked == "interval":
            self.go_on()
        elif asked not in ("over", "waiting"):
            {"flip": self.flip, "give": self.give, "play": self.play, "pass": self.skip}[asked]()
            self.moves += 1
        return asked


class Toucher(Person):
    def press(self, control):
        control.tap()

    def go_on(self):
        # Not a tap that waits for the button: the interval may end by itself first.
        box = self.page.locator(".actions").bounding_box()
        self.page.touchscreen.tap(box["x"] + box["width"] - 20, box["y"] + 20)

    def flip(self):
        self.page.tap(".home .pile")

    def give(self):
        for index in range(self.page.locator(".exchange .card-slot").count()):
            self.page.locator(PLAYABLE).nth(index).tap(position=INDEX_CORNER)
        self.page.tap("#controls .main-action")

    def play(self):
        self.page.locator(PLAYABLE).first.tap(position=INDEX_CORNER)
        self.page.tap("#controls .main-action")

    def skip(self):
        self.page.tap(".pass")


class Typist(Person):
    def press(self, control):
        expect(control).to_be_visible()
        element = control.element_handle()
        for _ in range(60):
            self.page.keyboard.press(key := element.evaluate(_KEY_TOWARDS))
            if key == "Enter":
                return
        raise AssertionError(f"Tab never reaches {control}")

    def go_on(self):
        self.page.keyboard.press("Enter")

    def flip(self):
        self.page.keyboard.press("Space")

    def give(self):
        self.page.keyboard.press("Escape")
        self.page.keyboard.press("Home")
        for _ in range(self.page.locator(".exchange .card-slot").count()):
            self.page.keyboard.press("Space")
            self.page.keyboard.press("ArrowRight")
        self.page.keyboard.press("Enter")

    def play(self):
        self.page.keyboard.press("ArrowUp")
        self.page.keyboard.press("Enter")

    def skip(self):
        self.page.keyboard.press("p")


def play_together(people, until=lambda: False):
    """Until the condition holds, or the match is over for all."""
    over = False

    def someone_acts():
        nonlocal over
        asked = {person.act() for person in people}
        over = asked == {"over"}
        return over or asked - {"over", "waiting"}

    while not over and not until():
        wait_until(someone_acts, "anyone's turn")


def take_lesson_step(page, step):
    """Makes the moves that a step of the lesson asks for, by keyboard."""
    for turn in step["turns"]:
        expect(page.locator(".is-own-turn .guidance")).to_contain_text(turn["tip"])
        for code in turn["wanted"].get("cards", ()):
            card = page.locator(f'.hand-card[data-key^="{code}:"]')
            if card.get_attribute("aria-pressed") == "false":
                card.press(" ")
        page.keyboard.press("Enter" if "cards" in turn["wanted"] else "p")
    expect(page.get_by_text(step["moral"])).to_be_in_viewport()
