import pytest

from games.lobby import invitations
from games.lobby.models import Invitation
from games.series.rematches import rematch
from games.site import limits
from tests.play import person, play_until, start_match
from tests.visitor import Visitor


@pytest.fixture
def path(time):
    """Of an open table at which ana and boris wait for two more."""
    person("carmen")
    return f"/matches/{start_match(people=2, seats=4, private=True).match.pk}"


def invite(path, name="carmen", by="ana"):
    return Visitor(by).api("post", f"{path}/invitations", name=name)


def awaiting(name="carmen"):
    return Visitor(name).api("get", "/me/invitations").json()["invitations"]


def test_an_invitation_waits_until_its_guest_joins(path):
    sent = invite(path, " Carmen ").json()["invitations"]
    assert invite(path, by="boris").json()["invitations"] == sent == awaiting()
    assert (sent[0]["sender"], sent[0]["expires"]) == ("ana", "2027-02-08T12:00:00.000Z")
    Visitor("carmen").api("post", f"{path}/join")
    assert awaiting() == []


def test_who_declines_cannot_be_asked_again(path):
    invite(path)
    assert Visitor("carmen").api("post", f"{path}/decline").status_code == 204
    [shown] = Visitor("ana").api("delete", f"{path}/invitations/carmen").json()["invitations"]
    assert shown["declined"]
    assert invite(path).status_code == 409
    assert awaiting() == []


def test_an_invitation_can_be_withdrawn(path):
    invite(path)
    Visitor("ana").api("delete", f"{path}/invitations/carmen")
    assert awaiting() == []
    assert Visitor("carmen").api("post", f"{path}/decline").status_code == 404


def test_an_invitation_expires_with_its_table(path, time):
    invite(path)
    time.passes(days=6, hours=23)
    invitations.clear_expired()
    assert len(awaiting()) == 1
    time.passes(hours=1)
    assert awaiting() == []
    invitations.clear_expired()
    assert not Invitation.objects.exists()


def test_a_table_that_starts_ends_its_invitations(path):
    invite(path)
    Visitor("ana").api("post", f"{path}/start")
    assert awaiting() == []
    assert invite(path).status_code == 409


def test_a_stranger_neither_invites_nor_learns_who_is_invited(path):
    invite(path)
    eva = Visitor("eva")
    assert invite(path, by="eva").status_code == 403
    assert eva.api("get", f"{path}/invitations").status_code == 403
    assert eva.api("delete", f"{path}/invitations/carmen").status_code == 403


@pytest.mark.parametrize(("name", "status"), [("boris", 409), ("nobody", 404), ("a\x00b", 404)])
def test_a_name_that_cannot_be_invited_is_refused(path, name, status):
    assert invite(path, name).status_code == status


def test_a_block_removes_invitations_and_stops_new_ones_without_saying_why(path):
    invite(path)
    Visitor("carmen").api("put", "/me/blocks/ana")
    assert awaiting() == []
    assert invite(path, by="boris").json()["error"]["message"] == "carmen cannot join this table"


def test_invitations_are_limited_in_rate(path, monkeypatch):
    monkeypatch.setitem(limits.RATES, "invitation", limits.Rate(2, 3600))
    assert [invite(path).status_code for _ in range(3)] == [200, 200, 429]


def test_a_rematch_invites_the_others(time):
    finished = play_until(start_match(people=3))
    Visitor("carmen").api("put", "/me/blocks/ana")
    again = rematch(person("ana"), finished.match.pk)
    assert [each["match"] for each in awaiting("boris")] == [again.match.pk]
    assert awaiting("carmen") == []
