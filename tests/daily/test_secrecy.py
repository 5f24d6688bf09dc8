"""Until its day closes, a board shows nothing to someone who has not finished it."""

import io
from zipfile import ZipFile

import pytest
from django.test import Client

from accounts.models import User
from games.matches import visibility
from games.matches.models import Match
from games.players import career, export
from games.site.refusals import ForbiddenError
from tests.daily.boards import begin, finish, work
from tests.matches.test_secrecy import cards_in
from tests.play import person
from tests.test_every_route import CARD, routes, text_of, visits
from tests.visitor import Visitor

RESULTS = "/daily/2027-02-01/boards/1"


@pytest.mark.parametrize("role", ["stranger", "newcomer", "playing", "other board", "staff"])
@pytest.mark.sweep
def test_no_route_tells_anything_of_a_board(day, settings, role):
    settings.RATE_LIMITS = False
    table, client = finish("ana"), Client() if role == "stranger" else Visitor("zoe")
    if role == "playing":
        begin("zoe")
    if role == "other board":
        finish("zoe", 2)
    User.objects.filter(username="zoe").update(is_staff=role == "staff")
    match, secrets = table.match, [board.secret for board in day.boards.all()]
    known = {"id": match.pk, "match_id": match.pk, "object_id": match.pk, "name": "ana"}
    known |= {"game": "president", "date": day, "on": day}
    for text, names in routes():
        address = "/" + text % {name: known.get(name, 1) for name in names}
        for method, response in visits(client, address, {"seq": 0, "type": "pass"}):
            where, said = f"{method} {address}", text_of(response)
            assert response.status_code < 500, where
            assert not [secret for secret in secrets if secret in said], where
            if address.startswith("/admin/"):
                assert not cards_in(said, table), where
            elif match.pk in address:
                assert response.status_code >= 300, where
                assert len(set(CARD.findall(said))) <= 3, where  # an error page's ornament
            else:
                assert match.pk not in said, where


def test_a_board_opens_to_those_who_finish_it_and_its_record_when_the_day_closes(day, time):
    table, zoe = finish("ana"), Visitor("zoe")
    match = f"/matches/{table.match.pk}"

    def statuses(visitor):
        paths = (RESULTS, match, f"{match}/events", f"{match}/record")
        return [visitor.api("get", path).status_code for path in paths]

    begin("zoe")
    assert statuses(zoe) == statuses(Visitor()) == [403, 403, 403, 409]
    with pytest.raises(ForbiddenError):  # as a socket reads it
        visibility.read(table.match.pk, person("zoe").pk)
    finish("zoe")
    assert statuses(zoe) == [200, 200, 200, 409]
    replay = f"/m/{table.match.pk}/replay/"
    assert cards_in(zoe.get(replay).text, table) == set(table.position.pack)
    assert table.match.secret not in zoe.get(replay).text + zoe.press(f"{replay}record/")
    zoe.post(f"{replay}play-on/", {"at": 1, "seat": 0, "level": "plain"})
    assert not Match.objects.filter(practice=True).exists()

    time.passes(hours=12)
    work()
    assert statuses(Visitor()) == [200] * 4
    assert zoe.api("get", f"{match}/record").json()["shuffle"]["secret"] == table.match.secret


def test_an_export_and_a_profile_leave_out_an_open_board(day, time):
    table, ana = finish("ana"), person("ana")

    def exported():
        archive = ZipFile(io.BytesIO(b"".join(export.zipped(ana))))
        return b"".join(map(archive.read, archive.namelist())).decode()

    assert not cards_in(exported(), table)
    assert not career.posts_reached(ana, table.match.rules)
    time.passes(hours=12)
    assert table.match.secret in exported()
