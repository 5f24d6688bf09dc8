import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from games.ladders.models import Ladder
from games.matches.models import Match, Status
from games.notifications.models import Notice
from games.tournaments.models import Tournament
from tests.play import start_match
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db(transaction=True)  # the command migrates


def test_the_demo_plays_real_matches_with_accounts_that_nobody_can_sign_in_to(time):
    call_command("demo", matches=6, days=0, verbosity=0)
    call_command("verify", verbosity=0)
    assert Match.objects.filter(status=Status.FINISHED, rated=True).count() == 12
    for user in User.objects.all():
        assert user.username.startswith("demo-")
        assert not user.has_usable_password()
    assert sorted(Tournament.objects.values_list("status", flat=True)) == ["finished", "playing"]
    assert "Demo club" in Visitor().get("/clubs/").text
    assert not Notice.objects.exists()
    assert {ladder.season for ladder in Ladder.objects.exclude(closed_at=None)} == {"2026-Q4"}
    assert "/players/demo-" in Visitor().get("/ladders/president/").text


def test_the_demo_leaves_a_site_in_use_alone():
    start_match()
    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("demo", verbosity=0)
    assert User.objects.count() == 2
