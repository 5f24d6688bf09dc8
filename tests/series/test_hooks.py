"""What a group's chat is told, against a service on loopback."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.matches import store
from games.notifications import calls
from games.notifications.models import Drop
from games.players import export
from games.players.withdrawal import withdraw
from games.series import chats, hooks
from games.series.models import Hook
from tests.mailbox import DAY
from tests.play import person, plain_turn
from tests.series.family import again, ask, finish, guest, opened
from tests.test_every_route import CARD
from tests.visitor import Visitor

SECRET = "s3cr3t-t0k3n"
TELEGRAM = f"https://api.telegram.org/bot123:{SECRET}/sendMessage?chat_id=-10042"
DISCORD = f"https://discord.com/api/webhooks/123/{SECRET}"
SLACK = "https://hooks.slack.com/services/T1/B2/abc"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(self.server.status)
        for name, value in self.server.answer_headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


class Chat(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.posts, self.status, self.answer_headers = [], 200, {}
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/hooks/{SECRET}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def heard(self):
        """Lets the worker do all that is due, and gives the texts that came."""
        before = len(self.posts)
        while hooks.deliver():
            pass
        return [post["text"] for post in self.posts[before:]]


@pytest.fixture
def chat(settings, time):
    with Chat() as service:
        settings.HOOK_ORIGINS = [service.origin]
        yield service
        service.shutdown()


@pytest.fixture
def ana(time):
    return Visitor("ana")


@pytest.fixture
def lola(time):
    return guest("Lola")


@pytest.fixture
def match(chat, ana, lola):
    match_id = opened(ana, lola, turn_seconds=DAY, options={"hands": 3})
    ask(ana, "put", match_id, "/hook", url=chat.url)
    return match_id


def to_act(match_id):
    table = store.read(match_id)
    return table.seats[min(table.progress.turns)].name


def test_it_hears_a_test_a_turn_a_last_call_and_the_result(chat, match, ana, lola, time):
    ask(lola, "post", match, "/chat", 201, text="Table talk")
    [test] = chat.heard()
    assert "ana has connected this chat" in test
    time.passes(minutes=9)
    assert chat.heard() == []
    time.passes(minutes=1)
    assert chat.heard() == [f"President: The table waits for {to_act(match)}."]
    assert chat.posts[-1]["url"].endswith(f"/m/{match}/")
    time.passes(hours=18)
    assert chat.heard() == []
    time.passes(hours=2)
    assert chat.heard() == [f"President: Last call for {to_act(match)}. Time left: 3\xa0hours."]

    [winner] = (seat.name for seat in finish(match).seats if seat.place == 1)
    [result] = chat.heard()
    assert f"{winner} wins the match. Match 1. Wins: {winner}\xa01" in result
    finish(second := again(match, ana, lola))
    assert "Match 2." in chat.heard()[0]
    assert chat.posts[-1]["url"].endswith(f"/m/{second}/")
    everything = " ".join(post["text"] for post in chat.posts)
    assert (CARD.findall(everything), "Table talk" in everything) == ([], False)


@pytest.mark.parametrize(("often", "posts"), [(False, 3), (True, 8)])
def test_it_gets_few_posts_a_day_unless_more_are_asked_for(often, posts, chat, match, ana, time):
    ask(ana, "put", match, "/hook", url=chat.url, often=often)
    chat.heard()
    heard = []
    for _ in range(8):
        plain_turn(store.read(match))
        time.passes(minutes=11)
        heard += chat.heard()
    assert len(heard) == posts
    finish(match)
    assert len(chat.heard()) == 1


def test_a_turn_that_was_played_or_is_paused_is_not_told(chat, match, ana, lola, time):
    chat.heard()
    for _ in range(3):
        time.passes(minutes=6)
        plain_turn(store.read(match))
        assert chat.heard() == []
    for player in (ana, lola):
        ask(player, "post", match, "/pause")
    time.passes(days=2)
    assert chat.heard() == []


def test_a_busy_service_is_tried_again_when_it_says(chat, match, time, caplog):
    chat.status, chat.answer_headers = 429, {"Retry-After": "120"}
    assert len(chat.heard()) == 1
    chat.status = 204
    time.passes(seconds=119)
    plain_turn(store.read(match))
    assert chat.heard() == []
    time.passes(seconds=1)
    assert len(chat.heard()) == 1
    assert (Hook.objects.get().status, SECRET in caplog.text) == ("working", False)


def test_a_post_is_given_up_in_the_end_and_health_shows_it(chat, match, time):
    chat.status = 500
    for _ in range(calls.TRIES):
        assert len(chat.heard()) >= 1
        time.passes(hours=1)
    assert Drop.objects.values_list("channel", "reason").get() == ("hook", "127.0.0.1: 500")
    staff = person("root")
    staff.is_staff = True
    staff.save()
    assert "127.0.0.1: 500" in Visitor("root").get("/admin/health/").text


@pytest.mark.parametrize("status", [302, 403, 404, 410])
def test_a_refusal_or_a_redirect_ends_the_calls_and_is_told(status, chat, match, ana, time):
    chat.status, chat.answer_headers = status, {"Location": f"{chat.origin}/elsewhere"}
    assert len(chat.heard()) == 1
    finish(match)
    assert chat.heard() == []
    assert ask(ana, "get", match, "/series")["hook"]["status"] == "refused"
    assert "has refused a post" in ana.get("/inbox/").text


def test_all_see_it_any_player_disconnects_it_and_nobody_sees_its_address(chat, match, ana, lola):
    link = ask(ana, "get", match, "/series")["url"]
    person("root").__class__.objects.filter(username="root").update(is_staff=True)
    pages = [f"/m/{match}/", f"{link}standings/", f"/api/v1/matches/{match}/series", "/inbox/"]
    seen = [each.get(page).text for page in pages for each in (ana, lola)]
    seen.append(Visitor("root").get(f"/admin/games/hook/{Hook.objects.get().pk}/change/").text)
    assert SECRET not in "".join(seen) + str(export.account_of(person("ana")))
    assert "Turns and results are posted to 127.0.0.1" in lola.get(f"/m/{match}/").text
    for other in (lola, Visitor("zoe")):
        ask(other, "put", match, "/hook", 403, url=chat.url)
        ask(other, "delete", match, "/hook", 403)
    Visitor("zoe").press(f"{link}change/", do="disconnect")
    assert Hook.objects.exists()
    lola.press(f"{link}change/", do="disconnect")
    assert (Hook.objects.exists(), chat.heard()) == (False, [])


def test_it_ends_with_its_owners_suspension_or_with_the_setting(chat, match, ana, settings):
    settings.HOOK_ORIGINS = []
    assert (chat.heard(), Hook.objects.exists()) == ([], False)
    settings.HOOK_ORIGINS = [chat.origin]
    ask(ana, "put", match, "/hook", url=chat.url)
    withdraw(person("ana"))
    assert not Hook.objects.exists()


@pytest.mark.parametrize(
    "address",
    [
        DISCORD.replace("https", "http"),
        DISCORD.replace(".com", ".com.example.org"),
        DISCORD.replace(".com", ".com@example.org"),
        DISCORD.replace(".com", ".com:8443"),
        f"{DISCORD}/../../users/@me",
        f"{DISCORD}\n",
        TELEGRAM.replace("sendMessage", "leaveChat"),
        TELEGRAM.partition("?")[0],
        "https://example.org/hook",
        "",
    ],
)
def test_no_other_address_is_taken(address):
    assert chats.service_at(address) is None


def test_each_service_gets_the_body_that_it_documents():
    def body(address):
        return json.loads(chats.request_for(chats.service_at(address), address, "Hi", "L").body)

    assert body(TELEGRAM) == {"chat_id": "-10042", "text": "Hi\nL"}
    assert body(DISCORD) == {"content": "Hi\nL", "allowed_mentions": {"parse": []}}
    assert body(SLACK) == {"text": "Hi\nL"}


@given(st.text("@everyone<!>*_~`|[]()#/:.\\&-＠．。 \nя"))
def test_a_name_becomes_no_mention_link_or_markup(name):
    assert re.fullmatch(r"…|[a-zя· ]+([_-][a-zя][a-zя· ]*)*", chats.inert(name))


def test_names_are_made_inert_in_every_post(chat, ana, time):
    match = opened(ana, guest("evil.example.org"), seats=3, turn_seconds=DAY)
    ask(ana, "post", match, "/companions", name="@everyone")
    ask(ana, "put", match, "/series", name="<!channel> *Familia*")
    ask(ana, "put", match, "/hook", url=chat.url)
    finish(match)
    heard = " ".join(chat.heard())
    assert ("channel Familia" in heard, "evil·example·org" in heard) == (True, True)
    assert not set(heard) & set("@<*")
