from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.models import Block, User
from games.ladders.ranking import standings_of
from games.lobby import queue
from games.lobby.jobs import jobs, serve_queues
from games.lobby.models import Offer, Pace, Ticket
from games.matches import store, uptime
from games.matches.models import Match, Status
from games.notifications.models import Kind, Notice
from games.site.refusals import ConflictError, ForbiddenError
from tests.ladders.results import FOUR, crowd, past_opening, resign
from tests.play import at_once, person, start_match

pytestmark = pytest.mark.usefixtures("time")
racing = pytest.mark.django_db(transaction=True)


def enter(*names, game="drunkard", pace=Pace.LIVE):
    for name in names:
        queue.enter(person(name), game, pace)
    serve_queues()


def accept(name, seed=None):
    queue.accept(person(name), Ticket.objects.get(user__username=name).offer.commitment, seed)


def statuses():
    return {ticket.user.username: ticket.status for ticket in Ticket.objects.all()}


def wait(time, seconds, *present):
    time.passes(seconds=seconds)
    for name in present:
        queue.keep_alive(person(name))
    serve_queues()


def test_a_live_table_starts_when_all_accept_with_the_commitment_that_they_saw(time):
    enter(*FOUR, game="president")
    commitment = Offer.objects.get().commitment
    for number, name in enumerate(reversed(FOUR)):
        assert not Match.objects.exists()
        time.passes(seconds=4)
        accept(name, f"{number:064x}")
    table = store.read(Match.objects.get().pk)
    match = table.match
    assert (match.status, match.commitment) == (Status.PLAYING, commitment)
    assert (match.rated, match.paired, match.turn_seconds) == (True, True, 30)
    assert table.position.options["hands"] == 3
    assert [seed[-1] for seed in table.seeds] == [0, 1, 2, 3]
    assert statuses() == dict.fromkeys(FOUR, "seated")


@pytest.mark.parametrize(
    ("ratings", "away", "seconds"),
    [((1500, 1500, 1500, 1700), 0, 600), ((1500,) * 3, 0, 86400), ((1500,) * 4, 7200, 7200)],
    ids=["far apart", "too few", "on vacation"],
)
def test_the_worker_wakes_just_when_waiting_makes_a_table(time, ratings, away, seconds):
    users, began = crowd([(rating, 20) for rating in ratings]), timezone.now()
    enter(*(user.username for user in users[1:]), game="president", pace=Pace.CORRESPONDENCE)
    queue.enter(users[0], "president", Pace.CORRESPONDENCE)
    if away:
        User.objects.filter(pk=users[0].pk).update(away_until=began + timedelta(seconds=away))
    [job] = jobs()
    wait(time, 10)
    assert not Match.objects.exists()
    assert job.due() == began + timedelta(seconds=seconds)
    wait(time, seconds - 10)
    assert Match.objects.exists()


def test_a_used_ticket_seats_nobody_again_and_its_owner_can_take_another(time):
    enter("ana", "boris")
    accept("ana")
    accept("boris")
    queue.accept(person("boris"), Match.objects.get().commitment)  # the answer was lost
    serve_queues()
    assert not Offer.objects.exists()
    assert (
        resign(past_opening(store.read(Match.objects.get().pk)), "ana").match.status
        == Status.FINISHED
    )
    assert standings_of(person("boris"))["drunkard"].wins == 1
    enter("ana")
    wait(time, 60, "ana")
    assert statuses() == {"ana": "waiting"}


def test_those_who_accepted_keep_their_place_when_an_offer_runs_out(time):
    enter("ana", "boris")
    accept("ana", "ab" * 32)
    entered = timezone.now()
    time.passes(seconds=20)
    with pytest.raises(ConflictError, match="no longer on offer"):
        accept("boris")
    wait(time, 0, "ana", "boris")
    assert list(Ticket.objects.values_list("created_at", "seed")) == [(entered, "")]
    enter("carmen", "dasha")
    assert statuses() == {"ana": "offered", "carmen": "offered", "dasha": "waiting"}


def test_declining_frees_the_others_at_once_and_an_old_yes_does_not_fit_a_new_offer():
    enter("ana", "boris")
    old = Offer.objects.get().commitment
    queue.leave(person("boris"), "drunkard", Pace.LIVE)
    assert statuses() == {"ana": "waiting"}
    enter("carmen")
    with pytest.raises(ConflictError):
        queue.accept(person("ana"), old)


def test_the_range_of_ratings_widens_with_waiting(time):
    crowd([(1500, 9), (1900, 9)], game="drunkard")
    enter("p000", "p001")
    wait(time, 29, "p000", "p001")
    assert not Offer.objects.exists()
    wait(time, 1, "p000", "p001")
    assert Offer.objects.exists()


def test_a_block_keeps_two_players_apart_even_if_it_comes_after_the_offer():
    enter("ana", "boris")
    Block.objects.create(by=person("boris"), blocked=person("ana"))
    accept("ana")
    accept("boris")
    serve_queues()
    assert statuses() == {"ana": "waiting", "boris": "waiting"}
    assert not Match.objects.exists()


def test_a_live_ticket_lapses_when_its_browser_goes_and_a_correspondence_one_stays(time):
    enter("ana")
    enter("boris", pace=Pace.CORRESPONDENCE)
    time.passes(seconds=10)
    enter("carmen")
    assert not Offer.objects.exists()  # ana has gone quiet
    wait(time, 20, "carmen")
    assert statuses() == {"boris": "waiting", "carmen": "waiting"}


def test_nobody_loses_their_place_because_the_site_was_down(time):
    enter("ana", "boris")
    time.passes_with_the_site_down(minutes=5)
    serve_queues()
    uptime.beat(timezone.now())
    serve_queues()
    assert statuses() == {"ana": "waiting", "boris": "waiting"}


def test_playing_bots_costs_no_place(time):
    enter("ana")
    start_match(people=1, bots=["easy"] * 3)
    wait(time, 600, "ana")
    enter("boris")
    assert statuses() == {"ana": "offered", "boris": "offered"}


def test_entering_twice_keeps_the_place_and_a_second_live_game_replaces_the_first(time):
    enter("ana")
    first = Ticket.objects.get()
    time.passes(seconds=5)
    enter("ana")
    assert Ticket.objects.get().created_at == first.created_at
    enter("ana", game="president")
    enter("ana", pace=Pace.CORRESPONDENCE)
    assert queue.waiting(timezone.now()) == {
        ("president", "live"): 1,
        ("drunkard", "correspondence"): 1,
    }
    queue.leave_all(person("ana"))
    assert statuses() == {}


def test_a_correspondence_table_starts_by_itself_and_mail_says_so(time):
    enter("ana", pace=Pace.CORRESPONDENCE)
    wait(time, 3 * 86400)
    enter("boris", pace=Pace.CORRESPONDENCE)
    match = Match.objects.get()
    assert (match.status, match.rated, match.turn_seconds) == (Status.PLAYING, True, 86400)
    told = Notice.objects.filter(kind=Kind.STARTED).values_list("user__username", flat=True)
    assert sorted(told) == ["ana", "boris"]


def test_a_player_on_vacation_is_paired_only_once_back(time):
    person("ana")
    User.objects.update(away_until=timezone.now() + timedelta(days=2))
    enter("ana", "boris", pace=Pace.CORRESPONDENCE)
    assert not Match.objects.exists()
    wait(time, 2 * 86400)
    assert Match.objects.exists()


def test_an_account_that_turns_into_a_program_loses_its_ticket_and_gets_no_other():
    enter("ana")
    User.objects.update(is_bot=True)
    enter("boris")
    assert statuses() == {"boris": "waiting"}
    with pytest.raises(ForbiddenError):
        enter("ana")


@racing
def test_two_workers_seat_each_ticket_once():
    for name in FOUR:
        queue.enter(person(name), "drunkard", Pace.CORRESPONDENCE)
    at_once(serve_queues, serve_queues, serve_queues)
    assert sorted(Match.objects.values_list("seats__user__username", flat=True)) == list(FOUR)


@racing
def test_accepting_all_at_once_starts_one_match():
    enter(*FOUR, game="president")
    commitment = Offer.objects.get().commitment
    outcomes = at_once(*(partial(queue.accept, person(name), commitment) for name in FOUR))
    assert outcomes == [None] * 4
    assert Match.objects.get().status == Status.PLAYING
