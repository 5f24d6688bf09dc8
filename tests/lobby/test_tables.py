from functools import partial

import pytest

from accounts.models import Block
from games.lobby import seating
from games.matches import visibility
from games.matches.commands import perform
from games.matches.jobs import visit_due_matches
from games.matches.models import Match
from games.matches.record import record_of
from games.rules.errors import MalformedError
from games.rules.shuffle import Shuffle
from games.series.rematches import rematch
from games.site.refusals import ConflictError, ForbiddenError
from tests.play import at_once, fresh, person, play_until, start_match

pytestmark = pytest.mark.django_db


def do(table, command, name, *arguments):
    return perform(table.match.pk, lambda table: command(table, person(name), *arguments))


def names(table):
    return [seat.name for seat in fresh(table).seats]


@pytest.mark.parametrize(
    "plan",
    [
        {"game": "poker"},
        {"seats": 11},
        {"turn_seconds": 4},
        {"turn_seconds": 601},
        {"turn_seconds": 14 * 86400 + 1},
        {"bots": ["plain", "plain"], "seats": 2},
        {"bots": ["clever"]},
        {"options": {"hands": 0}},
    ],
)
def test_a_bad_plan_opens_no_table(plan):
    with pytest.raises(MalformedError):
        start_match(**{"people": 1, "seats": 4, **plan})
    assert not Match.objects.exists()


def test_seats_and_deals_follow_the_secret_and_the_seeds_in_the_order_received():
    table = start_match(people=1, seats=4, bots=["plain"], options={"hands": 2})
    do(table, seating.join, "boris", "BB" * 32)
    do(table, seating.join, "ana", "aa" * 32)
    do(table, seating.join, "ana", "00" * 32)  # one seed each
    do(table, seating.join, "carmen")
    do(table, seating.join, "carmen", "11" * 32)  # too late
    record = record_of(play_until(table))
    joiners = ["ana", "Bot 1", "boris", "carmen"]
    shuffle = Shuffle.of(bytes.fromhex(table.match.secret), [b"\xbb" * 32, b"\xaa" * 32])
    deals = [event["cards"] for event in record["events"] if event["type"] == "deal"]
    assert record["shuffle"]["seeds"] == ["bb" * 32, "aa" * 32]
    assert record["players"] == shuffle.seated(joiners)
    assert [record["players"][seat] for seat in record["shuffle"]["joined"]] == joiners
    assert deals[:2] == [shuffle.deal(number, table.position.pack, 4) for number in (1, 2)]


def test_a_bad_seed_takes_no_seat():
    table = start_match(people=1, seats=3)
    with pytest.raises(MalformedError, match="64 hex digits"):
        do(table, seating.join, "boris", "ab")
    assert names(table) == ["ana"]


def test_the_longest_seated_person_is_host_and_the_last_to_go_closes_the_table():
    table = start_match(people=2, seats=5, bots=["easy"])
    for command, *arguments in (
        (seating.start_short,),
        (seating.add_bots, "plain"),
        (seating.remove_player, "ana"),
    ):
        with pytest.raises(ForbiddenError, match="only the host"):
            do(table, command, "boris", *arguments)
    do(table, seating.leave, "ana")
    assert names(do(table, seating.add_bots, "boris", "plain", 1)) == ["Bot 1", "boris", "Bot 3"]
    assert do(table, seating.leave, "boris").match.status == "cancelled"


def test_someone_removed_or_blocked_cannot_join():
    table = do(start_match(people=2, seats=4), seating.remove_player, "ana", "boris")
    Block.objects.create(by=person("ana"), blocked=person("carmen"))
    Block.objects.create(by=person("dasha"), blocked=person("ana"))
    for name in ("boris", "carmen", "dasha"):
        with pytest.raises(ForbiddenError, match="cannot join"):
            do(table, seating.join, name)
    assert names(table) == ["ana"]


def test_a_player_is_removed_by_name_whatever_the_letter_case():
    table = start_match(people=[person("ana"), person("Борис")], seats=4)
    assert names(do(table, seating.remove_player, "ana", "борис")) == ["ana"]


def test_bots_fill_the_table_and_it_starts():
    table = do(start_match(people=2, seats=5), seating.add_bots, "ana", "easy")
    assert (table.match.status, sum(seat.bot == "easy" for seat in table.seats)) == ("playing", 3)
    with pytest.raises(ConflictError, match="already started"):
        do(table, seating.join, "juan")


def test_a_table_that_starts_short_takes_the_defaults_of_its_real_size():
    table = start_match(people=1, seats=7, options={"hands": 1})
    with pytest.raises(ConflictError, match="another player"):
        do(table, seating.start_short, "ana")
    do(table, seating.join, "boris")
    view = visibility.view_for(fresh(do(table, seating.start_short, "ana")), None)
    assert (view["seats"], view["counts"], view["options"]["hands"]) == (2, [20, 20], 1)


def test_open_tables_expire(time):
    public, private = (start_match(people=1, seats=2, private=each) for each in (False, True))
    started = start_match()
    for length, statuses in ((1, "cancelled open playing"), (167, "cancelled cancelled playing")):
        time.passes(hours=length)
        visit_due_matches()
        assert [fresh(each).match.status for each in (public, private, started)] == statuses.split()


def test_everyone_who_asks_for_a_rematch_meets_at_one_table():
    old = start_match(bots=["easy"], turn_seconds=30, options={"hands": 1})
    with pytest.raises(ConflictError):
        rematch(person("ana"), old.match.pk)
    play_until(old)
    with pytest.raises(ForbiddenError):
        rematch(person("juan"), old.match.pk)
    first, second = (rematch(person(name), old.match.pk) for name in ("boris", "ana"))
    assert (first.match.pk, second.match.status) == (second.match.pk, "playing")
    assert (second.position.options, second.match.turn_seconds) == (old.position.options, 30)
    assert (
        visibility.view_for(fresh(old), 0 if old.seats[0].user else 1)["rematch"] == first.match.pk
    )
    assert visibility.view_for(fresh(old), None)["rematch"] is None


@pytest.mark.django_db(transaction=True)
def test_of_three_who_race_for_the_last_seat_one_gets_it():
    table = start_match(people=1, seats=2)
    joins = [partial(seating.join, user=person(name)) for name in ("boris", "carmen", "dasha")]
    outcomes = at_once(*(partial(perform, table.match.pk, join) for join in joins))
    assert sum(isinstance(outcome, ConflictError) for outcome in outcomes) == 2
    assert len(names(table)) == 2
