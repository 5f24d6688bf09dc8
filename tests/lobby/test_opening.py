import pytest

from games.matches.models import Match, Status
from games.players import vacation
from games.rules import GAMES
from games.site import limits
from tests.browser.pages import PASSWORD

PLAIN_FORM = {"seats": 4, "bots": 0, "turn_seconds": 60}
HTMX = {"HX-Request": "true"}


def levels(match):
    return [seat.bot for seat in match.seats.exclude(bot="")]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_one_click_starts_a_match_against_bots_with_no_clock(ana, client, game):
    response = client.post(f"/play/{game.name}/")
    match = Match.objects.get()
    assert response.url == match.get_absolute_url()
    assert (match.status, match.size, match.turn_seconds) == (
        Status.PLAYING,
        game.usual_seats,
        None,
    )


def test_the_level_played_last_is_the_next_default(ana, client):
    client.post("/play/president/", {"level": "hard"})
    assert levels(Match.objects.get()) == ["hard"] * 3
    assert client.get("/").context["bots_form"]["level"].initial == "hard"


def test_without_guests_a_click_is_honoured_once_after_signing_up(db, client, settings):
    settings.GUESTS = False
    sign_up_page = client.post("/play/president/").url
    back = client.post(sign_up_page, {"username": "Ana", "password1": PASSWORD}).url
    assert client.get(back).url == Match.objects.get().get_absolute_url()
    assert client.get(back).status_code == 200
    assert Match.objects.count() == 1


def test_a_mere_link_or_a_bad_request_opens_no_table(ana, client):
    assert client.get("/play/president/").status_code == 200
    assert "valid choice" in client.post("/play/president/", {"level": "expert"}).text
    assert client.post("/play/chess/").status_code == 404
    assert client.get("/play/?game=chess").status_code == 404
    assert not Match.objects.exists()


def test_a_limit_is_explained_on_both_ways_in(ana, client, monkeypatch):
    monkeypatch.setitem(limits.RATES, "table", limits.Rate(0, 60))
    assert "That is too often" in client.post("/play/president/", follow=True).text
    assert "That is too often" in client.post("/play/", PLAIN_FORM).text


def test_the_form_as_it_comes_opens_a_public_table_with_a_clock(ana, client):
    form = client.get("/play/").context["form"]
    client.post(
        "/play/", {field.name: field.initial for field in form if field.initial is not None}
    )
    match = Match.objects.get()
    assert (match.game, match.size, match.turn_seconds) == ("president", 4, 60)
    assert (match.private, match.rated, match.house_rules, levels(match)) == (False, False, {}, [])


def test_every_choice_reaches_the_table(ana, client):
    choices = {"seats": 5, "bots": 2, "level": "plain", "turn_seconds": 86400, "private": "on"}
    rules = {"option_pack": "54", "option_low_beats_ace": "False", "option_face_down": "3"}
    client.post("/play/?game=drunkard", choices | rules)
    match = Match.objects.get()
    assert (match.size, match.turn_seconds, match.private) == (5, 86400, True)
    assert levels(match) == ["plain", "plain"]
    assert match.house_rules == {"pack": 54, "low_beats_ace": False, "face_down": 3}


@pytest.mark.parametrize("headers", [{}, HTMX], ids=["sent", "previewed"])
@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"bots": 4}, "leave a seat for you"),
        ({"option_hands": 2, "option_goal": 9}, "not both"),
        ({"option_hands": 31}, "less than or equal to 30"),
        ({"seats": "many"}, "valid choice"),
        ({"rated": "on", "turn_seconds": ""}, "clock"),
        ({"rated": "on", "bots": 1}, "bots"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_the_reason(ana, client, headers, change, reason):
    response = client.post("/play/", PLAIN_FORM | change, headers=headers)
    (error,), *_ = response.context["form"].errors.values()
    assert reason in error
    assert error in response.text
    assert not Match.objects.exists()


def test_a_preview_opens_nothing_and_tells_the_usual_rules_for_that_size(ana, client):
    preview = client.post("/play/", PLAIN_FORM | {"seats": 6, "bots": 1}, headers=HTMX).text
    assert "when 4 more people join" in preview
    assert "48 cards, with eights and nines (usual)" in preview
    assert not Match.objects.exists()


def test_a_player_on_vacation_is_warned_of_a_table_that_would_end_it(ana, client):
    def warned(seconds):
        preview = client.post("/play/", PLAIN_FORM | {"turn_seconds": seconds}, headers=HTMX)
        return "ends your vacation" in preview.text

    assert not warned(86400)
    vacation.start(ana, 3)
    assert (warned(86400), warned(60)) == (True, False)
