"""A state machine over tournaments, clubs, guests and notices, with what must always hold."""

from contextlib import ExitStack, suppress
from datetime import timedelta
from functools import partial
from io import StringIO
from itertools import combinations, count
from random import Random

from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone
from hypothesis import Phase, note
from hypothesis import settings as examples
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    rule,
    run_state_machine_as_test,
)

from accounts import guests
from accounts.models import User
from games.clubs import members, running
from games.clubs.models import MEMBERS, Club, Role
from games.ladders.jobs import count_voids
from games.matches import leaving, store, visibility
from games.matches.commands import perform
from games.matches.jobs import visit_due_matches
from games.matches.models import Match, Pulse, Status
from games.moderation import suspension, voiding
from games.notifications import kinds, truth
from games.notifications.models import Kind, Notice
from games.players import deletion
from games.players.guests import hand_over
from games.rules.errors import RefusalError
from games.tournaments import access, entering, organising
from games.tournaments.formats import FORMATS
from games.tournaments.models import State, Tournament
from games.tournaments.plans import Plan
from games.tournaments.standings import eliminated
from tests.cups import DAY, work
from tests.play import NAMES, person, play_until


def any_plan(random):
    game, rated = random.choice(["drunkard", "president", "president"]), random.random() < 0.3
    short = {"president": {"hands": 1}, "drunkard": {"max_battles": 10}}[game]
    return Plan(
        name="Cup",
        game=game,
        format=random.choice(list(FORMATS)),
        turn_seconds=random.choice([DAY, 30]),
        rounds=random.choice([None, 2]),
        rated=rated,
        options=None if rated else short,
        starts_at=timezone.now() + timedelta(minutes=random.choice([16, 20])),
    )


def step(act):
    """A rule that may be refused. If it is not, the worker follows, and all is checked."""

    @rule()
    def run(self):
        with suppress(RefusalError, NobodyError):
            note(act.__name__)
            act(self, self.random)
            work()
            self.check()

    run.__name__ = act.__name__
    return run


class NobodyError(Exception):
    """There is no row of the kind that a step needs."""


def pick(rows, random):
    if not (found := list(rows)):
        raise NobodyError
    return random.choice(found)


def people():
    return User.objects.filter(is_active=True, is_staff=False).order_by("pk")


def cups():
    return Tournament.objects.order_by("created_at", "pk")


def manager_of(cup, random):
    return pick(cup.managers.order_by("pk"), random)


def tables(**such):
    return Match.objects.filter(**such).order_by("pairing__pk")


class Community(RuleBasedStateMachine):
    def __init__(self, time, followed):
        super().__init__()
        self.time, self.names = time, (f"guest{n}" for n in count())
        self.followed = followed  # the kinds of notice whose page has been drawn
        self.undo = ExitStack()
        self.undo.enter_context(transaction.atomic())
        Pulse.objects.update(at=timezone.now())
        self.staff = User.objects.create_user("staff", is_staff=True)

    def teardown(self):
        transaction.set_rollback(True)
        self.undo.close()

    @initialize(seed=st.integers())
    def a_club_and_two_tournaments(self, seed):
        # Hypothesis chooses the steps. Its own choices within them would crowd round the first.
        random = self.random = Random(seed)
        everyone = [*map(person, NAMES[:6]), guests.create(next(self.names), "here")]
        self.club = running.create(everyone[0], name="Club", description="", entry="request")
        for user in everyone[1:]:
            members.join(self.club, user, self.club.code)
        for started in (True, random.random() < 0.5):
            cup = self._organise(organiser := random.choice(everyone[:3]), random)
            for user in random.sample(everyone, random.randint(4, 7)):
                with suppress(RefusalError):
                    entering.join(cup, user)
            if started:
                organising.start(cup, organiser)
        self.time.passes(minutes=2)  # by when one may be about to start
        work()

    def _organise(self, user, random):
        self.time.passes(seconds=1)
        return organising.create(user, any_plan(random), random.choice([self.club, None]))

    @step
    def organise(self, random):
        self._organise(pick(people(), random), random)

    @step
    def someone_comes(self, random):
        come = random.choice([entering.join, entering.ask])
        come(pick(cups().unfinished(), random), pick(people(), random))

    @step
    def someone_withdraws(self, random):
        cup = pick(cups().unfinished(), random)
        entering.withdraw(cup, pick(cup.entrants.order_by("pk"), random).user)

    @step
    def a_manager_decides(self, random):
        cup = pick(cups().unfinished(), random)
        entrant = pick(cup.entrants.order_by("pk"), random)
        waits = entrant.state in (State.ASKING, State.REMOVED) and random.random() < 0.8
        decide = organising.admit if waits else organising.remove
        decide(cup, manager_of(cup, random), entrant.user)

    @step
    def a_manager_acts(self, random):
        cup = pick(cups(), random)
        act = random.choice(["start", "start", "open_check_in", "repeat", "repeat", "cancel"])
        getattr(organising, act)(cup, manager_of(cup, random))

    @step
    def resign(self, random):
        match = pick(tables(status=Status.PLAYING), random)
        user = pick(match.seats.order_by("number"), random).user
        perform(match.pk, partial(leaving.resign, user=user))
        with suppress(RefusalError):
            if random.random() < 0.3:
                entering.join(match.tournament, user)
            if random.random() < 0.7:
                organising.end_table(
                    match.tournament, manager_of(match.tournament, random), match.pk
                )

    @step
    def play(self, random):
        for match in tables(status=Status.PLAYING):
            if random.random() < 0.3:
                continue
            if not match.rated:
                play_until(store.read(match.pk))
                continue
            for seat in match.seats.filter(left=False).order_by("number")[1:]:  # which is quicker
                perform(match.pk, partial(leaving.resign, user=seat.user))
                with suppress(RefusalError):
                    entering.join(match.tournament, seat.user)
        work()
        self.time.passes(seconds=10)  # the break between live rounds

    @step
    def void(self, random):
        voiding.void_match(pick(tables(status=Status.FINISHED, rated=True), random))
        count_voids()

    @step
    def the_club_changes(self, random):
        user, club = pick(people(), random), self.club
        owner = pick(club.members.filter(role=Role.OWNER), random).user
        acts = [partial(members.set_role, club, owner, user, role) for role in (*MEMBERS, "banned")]
        acts += [partial(act, club, user) for act in (members.join, members.join, members.leave)]
        acts.append(partial(members.remove, club, owner, user))
        random.choice([*acts, *acts, partial(running.shut, club)])()

    @step
    def an_account_changes(self, random):
        act = random.choice(["suspend", "reinstate", "delete"])
        if act == "delete":
            deletion.delete_account(pick(people(), random))
        else:
            users = User.objects.filter(is_staff=False, is_active=act == "suspend").order_by("pk")
            getattr(suspension, act)(pick(users, random), by=self.staff)

    @step
    def a_guest_signs_in(self, random):
        guest = pick(people().filter(is_guest=True), random)
        hand_over(guest, pick(people().filter(is_guest=False), random))
        members.join(self.club, guests.create(next(self.names), "here"), self.club.code)

    @step
    def time_passes(self, random):
        self.time.passes(minutes=random.choice([1, 6, 15, 1500]))
        visit_due_matches()

    def check(self):
        self.nobody_who_left_outranks_someone_who_stayed_and_came_as_far()
        self.only_members_are_entered_and_someone_is_in_charge()
        self.every_notice_is_true_and_its_link_opens()
        call_command("verify", verbosity=0, stdout=StringIO())

    def nobody_who_left_outranks_someone_who_stayed_and_came_as_far(self):
        for cup in cups().exclude(started_at=None):
            came = dict.fromkeys(cup.entrants.values_list("user", flat=True), 0)
            came |= {user: each.round for each in cup.pairings.all() for user in each.players}
            standings = list(cup.standings())
            for upper, lower in combinations(standings, 2):
                if upper.state != State.IN and lower.state == State.IN:
                    assert upper.state == State.AWAY
                    further = cup.system.eliminates and came[upper.user_id] > came[lower.user_id]
                    # To resign in the last round is only to lose that table.
                    only_lost = cup.last_round and came[upper.user_id] == cup.rounds
                    ahead = cup.system.eliminates or upper.points > lower.points
                    assert further or (only_lost and ahead)
            for pairing in cup.pairings.filter(over=True).exclude(match=None):
                points = list(
                    zip(pairing.match.seats.order_by("number"), pairing.table.points, strict=True)
                )
                left = [won for seat, won in points if seat.left]
                if pairing.outcome in ("played", "ended") and len(left) < len(points):
                    assert max(left, default=-1) < min(won for seat, won in points if not seat.left)
            winners = [each for each in standings if each.trophy]
            assert winners == standings[: len(winners)]
            assert not winners or cup.status == Status.FINISHED
            assert all(each.rank <= 3 and each.state != State.REMOVED for each in winners)

    def only_members_are_entered_and_someone_is_in_charge(self):
        for club in Club.objects.all():
            able = club.members.admitted().filter(user__in=people().filter(is_guest=False))
            assert not able or able.filter(role=Role.OWNER)
        for cup in cups().unfinished():
            entered = cup.entrants.filter(state=State.IN)
            assert cup.managers or not entered.filter(
                user__in=people().filter(is_guest=False)
            ).exclude(user__in=eliminated(cup))
            welcome = cup.club.people if cup.club else people()
            assert not entered.exclude(user__in=welcome).exclude(user__in=eliminated(cup))

    def every_notice_is_true_and_its_link_opens(self):
        # The inbox's own condition, asked once for all readers.
        shown = truth.still_true(Notice.objects.in_inbox().filter(user__in=people()))
        related = ("user", "sender", "match__result", "tournament", "club")
        for notice in shown.select_related(*related).prefetch_related("match__seats__user"):
            assert is_true(notice), kinds.title(notice)
            assert may_open(notice), kinds.title(notice)
            # A page is slow to draw, so that is done once for each kind of notice.
            if (kind := (notice.kind, notice.news)) not in self.followed:
                self.followed.add(kind)
                (client := Client()).force_login(notice.user)
                assert client.head(kinds.url(notice)).status_code == 200


def may_open(notice):
    user = notice.user
    try:
        if notice.match and notice.match.club_id:
            visibility.read(notice.match_id, user.pk)
        elif notice.tournament and notice.tournament.club_id:
            access.find(notice.tournament_id, user.pk)
    except RefusalError:
        return False
    return not notice.club or kinds.url(notice) == "/" or user in notice.club.people


def is_true(notice):
    """From the words alone, and from the rows that they speak of."""
    words, user, cup, club = kinds.title(notice), notice.user, notice.tournament, notice.club
    [seat] = [e for e in notice.match.seats.all() if e.user == user] if notice.match else [None]
    entry = cup and cup.entrants.filter(user=user).first()
    state = entry.state if entry else club and club.role_of(user.pk)
    claims = {
        "Your turn": lambda: seat.turn is not None and not seat.left,
        "has started": lambda: notice.match.status == Status.PLAYING and not seat.left,
        "starts soon": lambda: cup.status == Status.OPEN and cup.called and state == State.IN,
        "Check in now": lambda: cup.checking_in and not entry.checked_in,
        "unless you return": lambda: state == State.AWAY and entering.may_return(cup, entry),
        "a bye": lambda: cup.status == Status.PLAYING and state == State.IN,
        "Your place": lambda: cup.status == Status.FINISHED and f": {entry.rank}." in words,
        "You were admitted": lambda: state in (State.IN, *MEMBERS),
        "You were removed": lambda: state not in (State.IN, State.AWAY, *MEMBERS),
        "not granted": lambda: state not in (State.IN, State.ASKING, *MEMBERS),
        "now the owner": lambda: state == Role.OWNER,
        "now an admin": lambda: state == Role.ADMIN,
        "a new tournament": lambda: cup.status == Status.OPEN,
        "asks to join": lambda: _may_be_admitted(notice, user),
        "Your rating": lambda: not notice.match.void and notice.kind == Kind.ENDED,
    }
    return all(holds() for phrase, holds in claims.items() if phrase in words)


def _may_be_admitted(notice, reader):
    if cup := notice.tournament:
        asks = cup.entrants.filter(user=notice.sender, state=State.ASKING).exists()
        return asks and reader in cup.managers and cup.takes_latecomers
    return notice.sender.is_active and notice.club.role_of(notice.sender_id) == Role.ASKING


def test_what_must_always_hold_of_a_community(time, settings):
    settings.RATE_LIMITS = False
    followed = set()
    runs = 20 if connection.vendor == "sqlite" else 6  # PostgreSQL need only see the queries
    how = examples(max_examples=runs, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Community(time, followed), settings=how)
