import pytest
from django.urls import reverse

from accounts.models import Block, User
from games.chat import muting
from games.chat.models import Mute
from games.lobby.tables import TablePlan, open_table
from games.moderation.models import Report
from tests.play import fresh, person
from tests.visitor import Visitor


@pytest.fixture
def ana(time):
    person("boris")
    return Visitor("ana")


@pytest.fixture
def table(ana):
    """Boris's, with an invitation for ana."""
    opened = open_table(person("boris"), TablePlan(game="drunkard", seats=2))
    Visitor("boris").api("post", f"/matches/{opened.match.pk}/invitations", name="ana")
    return opened


def test_accepting_on_the_home_page_seats_the_guest_with_their_seed(ana, table):
    assert "boris invites you to play Drunkard" in ana.get("/").text
    answer = ana.post(reverse("accept_invitation", args=[table.match.pk]), {"seed": "ab" * 32})
    assert answer.url == table.match.get_absolute_url()
    assert (fresh(table).match.status, fresh(table).seeds) == ("playing", [b"\xab" * 32])


def test_an_invitation_from_a_program_is_labelled(ana, table):
    assert ">bot<" not in ana.get("/").text
    User.objects.named("boris").update(is_bot=True)
    assert ">bot<" in ana.get("/").text


def test_declining_takes_it_off_the_home_page(ana, table):
    page = ana.press(reverse("decline_invitation", args=[table.match.pk]))
    assert "You declined" in page
    assert "invites you" not in page


def test_accepting_too_late_says_why(ana, table):
    Visitor("carmen").api("post", f"/matches/{table.match.pk}/join")
    page = ana.press(reverse("accept_invitation", args=[table.match.pk]))
    assert "The match has already started." in page


def test_the_choice_of_mail_is_kept(ana, settings):
    settings.EMAIL_URL = "smtp://127.0.0.1"
    assert "only to a verified address" in ana.press(reverse("choose_mail"), mail="digest")
    assert "Choose how often" in ana.press(reverse("choose_mail"), mail="hourly")
    assert person("ana").mail == "digest"


def test_a_vacation_is_started_and_ended(ana):
    assert "whole days" in ana.press(reverse("start_vacation"), days="1.5")
    page = ana.press(reverse("start_vacation"), days=10)
    assert "You are on vacation until <time" in page
    assert "20 days left" in page
    assert "29 days left" in ana.press(reverse("end_vacation"))


def test_blocks_and_mutes_are_undone_on_their_page(ana):
    assert "There is no player of that name." in ana.press(reverse("block"), name="nobody")
    muting.mute(person("ana"), person("boris"))
    assert ana.press(reverse("block"), name="boris").count('value="boris"') == 2
    assert "Unblock" in ana.get(reverse("player", args=["boris"])).text
    ana.press(reverse("unblock"), name="boris")
    ana.press(reverse("unmute"), name="boris")
    assert (Block.objects.count(), Mute.objects.count()) == (0, 0)


def test_a_player_is_reported_from_their_profile(ana):
    address = reverse("report_player", args=["boris"])
    assert address in ana.get(reverse("player", args=["boris"])).text
    assert "Thank you" in ana.press(address, reason="Plays with\r\ntwo accounts")
    assert Report.objects.get().reason == "Plays with two accounts"


def test_a_refused_report_keeps_what_was_typed(ana):
    page = ana.press(reverse("report_player", args=["ana"]), reason="my long story")
    assert "You cannot report yourself." in page
    assert "my long story" in page


def test_a_button_pressed_after_signing_out_leads_back_to_its_page(db):
    answer = Visitor().post(reverse("start_vacation"), {"days": 3})
    assert answer.url == "/accounts/login/?next=/settings/correspondence/"
