import re
from functools import partial
from html import unescape
from urllib.parse import unquote

import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.ladders import comebacks
from games.ladders.jobs import close_seasons
from games.ladders.models import Result
from tests.ladders.results import FOUR, crowd, finish, standing, void
from tests.play import person, play_until, start_match
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")


def names_on(page):
    return re.findall(r'class="player-name" href="/players/([^/]+)/"', page)


def replays_on(page):
    return re.findall(r"/m/(\w+)/replay/", page)


def test_a_new_sites_ladder_shows_its_provisional_players():
    for address in ("/ladders/president/", "/ladders/president/2027-Q1/"):
        assert "Nobody here yet" in Visitor().get(address).text
    finish(*FOUR)
    page = Visitor().get("/ladders/president/").text
    assert names_on(page.partition("<h2>Provisional</h2>")[2]) == list(FOUR)
    assert "+25" in page


@pytest.mark.parametrize("matches", [5, 4])
def test_jump_to_me_leads_to_the_page_with_my_row(matches):
    crowd([(2000 - number, matches) for number in range(60)])
    me = Visitor("p055")
    first = me.get("/ladders/president/").text
    assert 'id="me"' not in first
    [link] = re.findall(r'href="([^"]+)#me"', first)
    mine = me.get(f"/ladders/president/{unescape(link)}").text
    assert names_on(mine.partition('id="me"')[2])[0] == "p055"


def test_search_finds_names_in_any_case_with_their_true_rank():
    crowd([(1700, 5), (1600, 5)])
    crowd([(1500, 5), (1500, 1)], stem="ана")
    page = Visitor().get("/ladders/president/", {"q": " АНА "}).text
    assert names_on(unquote(page)) == ["ана000", "ана001"]
    assert 'id="rank-3"' in page


@pytest.mark.parametrize("text", ["%", "<script>x", "p" * 500])
def test_an_odd_search_finds_nobody(text):
    crowd([(1500, 5)])
    page = Visitor().get("/ladders/president/", {"q": text}).text
    assert "Nobody on this ladder has" in page
    assert "<script>x" not in page


def test_drunkards_ladder_says_that_it_is_luck():
    finish("ana", "boris", times=6)
    page = Visitor().get("/ladders/drunkard/").text
    for words in ("pure chance", "6 won, 3 expected", "(luck: 1–5)"):
        assert words in page
    assert "pure chance" not in Visitor().get("/ladders/president/").text


def test_a_closed_season_keeps_its_page_and_its_trophies_reach_the_profile(time):
    finish("ana", "boris", times=5)
    time.passes(days=60)
    close_seasons()
    address = "/ladders/drunkard/2027-Q1/"
    assert "This is the final table" in Visitor().get(address).text
    assert address in Visitor().get("/ladders/drunkard/").text
    assert address in Visitor().get("/players/ana/").text
    marked = re.findall(r'href="([^"]+)" aria-current="\w+">([^<]+)', Visitor().get(address).text)
    assert set(marked) == {
        ("/tournaments/", "Compete"),
        ("/ladders/president/", "Ladders"),
        (address, "Drunkard"),
        (address, "Q1 2027"),
    }


@pytest.mark.parametrize(
    "address",
    ["/ladders/chess/", "/ladders/president/0000-Q1/", "/players/nobody/"],
)
def test_what_does_not_exist_is_not_found(address):
    assert Visitor().get(address).status_code == 404


def test_query_counts_do_not_grow_with_the_ladder():
    ana = Visitor("ana")
    addresses = [
        *("/ladders/president/", "/ladders/president/?page=3", "/ladders/president/?q=a"),
        *("/ladders/president/2027-Q1/", "/api/v1/ladders/president", "/players/ana/", "/play/"),
    ]

    def counts():
        # One secret, since the seating decides how many rows share a statement.
        rate = partial(finish, *FOUR, secret="00" * 32)
        actions = [*(partial(ana.get, address) for address in addresses), rate]
        return [queries_of(action) for action in actions]

    finish(*FOUR, times=5)
    finish("eva", "fedor", "gala", "hugo")
    small = counts()
    crowd([(1400 + number, 3 + number % 9) for number in range(200)], stem="a")
    finish("ana", "a000", "a001", "a002", times=2)
    assert list(map(max, counts(), small)) == small


def queries_of(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return len(queries)


def test_a_profile_charts_the_rating_in_the_order_in_which_matches_were_rated(time):
    finish(*FOUR)
    time.passes(minutes=-1)  # as by the clock of another server
    finish(*FOUR)
    rating = standing("ana").rating
    assert f"The rating went from 1500 to {rating}," in Visitor().get("/players/ana/").text


def test_a_profile_charts_the_rating_with_full_stops_in_any_language():
    finish(*FOUR)
    page = Visitor().get("/players/ana/", headers={"accept-language": "ru"}).text
    assert '<polyline points="0.0,100.0 100.0,16.7"/>' in page


def test_the_history_is_filtered_and_links_to_replays(time):
    def play(*names, **fields):
        time.passes(minutes=1)
        return finish(*names, **fields).pk

    won, lost, casual = play(*FOUR), play("eva", "ana"), play("ana", "boris", rated=False)
    for query, expected in {
        "": [casual, lost, won],
        "game=president": [won],
        "kind=unrated": [casual],
        "result=lost": [lost],
        "against=BORIS&kind=rated": [won],
        "game=chess": [],
    }.items():
        assert replays_on(Visitor().get(f"/players/ana/?{query}").text) == expected


def test_an_unrated_private_match_is_listed_only_for_those_who_sat_at_it():
    secret = finish("ana", "boris", private=True, rated=False).pk
    assert secret in Visitor("boris").get("/players/ana/").text
    for stranger in (Visitor(), Visitor("eva")):
        assert secret not in stranger.get("/players/ana/").text


def test_a_void_match_is_marked():
    void(finish("ana", "boris"))
    assert ">Void<" in Visitor().get("/players/ana/").text


def test_the_last_post_follows_the_readers_choice_of_word():
    play_until(start_match(options={"hands": 1}))
    User.objects.filter(username="boris").update(polite=True)
    assert "Comemierda" in Visitor("ana").get("/players/ana/").text
    assert "omemierda" not in Visitor("boris").get("/players/ana/").text


def test_the_queue_page_gives_its_reason_before_anyone_presses(settings):
    ana = Visitor("ana")
    settings.PUBLIC_SITE = True
    assert "Confirm your email address" in ana.get("/play/").text


def test_the_queue_promises_mail_only_to_someone_whom_it_will_reach(settings):
    ana, promise = Visitor("ana"), "We will mail you"
    settings.EMAIL_URL = "smtp://localhost"
    assert promise not in ana.get("/play/").text
    EmailAddress.objects.create(user=person("ana"), email="ana@example.org", verified=True)
    assert promise in ana.get("/play/").text
    settings.EMAIL_URL = ""
    assert promise not in ana.get("/play/").text


def test_a_program_is_offered_no_rating_and_no_ranked_play():
    ana = Visitor("ana")
    User.objects.update(is_bot=True)
    assert "Provisional" not in ana.get("/play/").text
    assert "Play ranked" not in ana.get("/").text


@pytest.mark.parametrize("path", ["/archive/", "/matches/mine/?show=past", "/m/{}/replay/"])
def test_a_voided_match_is_no_longer_called_rated(path):
    match, ana = finish("ana", "boris"), Visitor("ana")
    assert ">Rated</span>" in ana.get(path.format(match.pk)).text
    void(match)
    page = ana.get(path.format(match.pk)).text
    assert ">Void</span>" in page
    assert ">Rated</span>" not in page


def test_a_draw_is_not_listed_as_a_first_place():
    matches = (play_until(start_match("drunkard", options={"max_battles": 2})) for _ in range(30))
    drawn = next(table for table in matches if table.position.places == (1, 1)).match.pk
    listed = {
        result: replays_on(Visitor().get("/players/ana/", {"result": result}).text)
        for result in ("won", "lost")
    }
    assert (drawn in listed["won"], drawn in listed["lost"]) == (False, True)


def test_a_profile_has_no_box_for_a_game_that_was_never_played():
    finish(*FOUR)
    page = Visitor().get("/players/ana/").text
    assert 'id="president-title"' in page
    assert 'id="drunkard-title"' not in page


def test_drunkards_pages_show_comebacks_and_no_rating():
    finish("ana", "boris")
    comebacks.find()
    assert Result.objects.get().comeback is False
    Result.objects.update(comeback=True)
    ladder, profile = (Visitor().get(each).text for each in ("/ladders/drunkard/", "/players/ana/"))
    assert re.findall(r"Comebacks: (\d)", ladder) == ["1", "0"]
    assert "1–0" in ladder
    assert "<dt>Comebacks</dt><dd>1</dd>" in profile
    assert not re.search(r">\s*1[45]\d\d\s*<", ladder + profile)
