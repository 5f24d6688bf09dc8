"""A state machine over tournaments, clubs, guests and notices, with what must always hold."""

from contextlib import suppress
from datetime import timedelta
from functools import partial, wraps
from io import StringIO
from itertools import combinations, count

import pytest
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.utils import timezone
from hypothesis import Phase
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
from games.formats import FORMATS
from games.matches import leaving, store, visibility, voiding
from games.matches.commands import perform
from games.membership import deletion, suspension
from games.membership.guests import hand_over
from games.models.club import MEMBERS, Club, Role
from games.models.match import Match, Status
from games.models.notice import Kind
from games.models.tournament import State, Tournament
from games.models.uptime import Pulse
from games.notifications import inbox, wording
from games.rules.errors import RefusalError
from games.tournaments import access, entering, organising
from games.tournaments.plans import Plan
from games.worker import ranked, turns
from tests.cups import DAY, work
from tests.play import NAMES, person, play_until

index = st.integers(0, 11)
plans = st.builds(
    Plan,
    name=st.just("Cup"),
    game=st.sampled_from(["drunkard", "president"]),
    format=st.sampled_from(list(FORMATS)),
    turn_seconds=st.sampled_from([DAY, DAY, 30]),
    rounds=st.sampled_from([None, 2]),
    rated=st.booleans(),
)


def step(**arguments):
    """A rule that may be refused. If it is not, the worker follows, and all is checked."""

    def decorate(act):
        @rule(**arguments)
        @wraps(act)
        def run(self, **chosen):
            with suppress(RefusalError, NobodyError):
                act(self, **chosen)
                work()
                self.check()

        return run

    return decorate


class NobodyError(Exception):
    """There is no row of the kind that a step needs."""


def pick(rows, number):
    if not (found := list(rows)):
        raise NobodyError
    return found[number % len(found)]


def people():
    return User.objects.filter(is_active=True, is_staff=False).order_by("pk")


def cups():
    return Tournament.objects.order_by("created_at", "pk")


def tables(**such):
    return Match.objects.filter(**such).order_by("pairing__pk")


class Community(RuleBasedStateMachine):
    def __init__(self, time):
        super().__init__()
        self.time, self.names = time, (f"guest{n}" for n in count())
        self.savepoint = transaction.savepoint()
        Pulse.objects.update(at=timezone.now())
        self.staff = User.objects.create_user("staff", is_staff=True)

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize(plan=plans, size=st.integers(3, 7), in_club=st.booleans(), started=st.booleans())
    def a_club_and_a_tournament(self, plan, size, in_club, started):
        everyone = [*map(person, NAMES[:6]), guests.create(next(self.names), "here")]
        club = running.found(everyone[0], name="Club", description="", entry="request")
        for user in everyone[1:]:
            members.join(club, user, club.code)
        self.club = club
        cup = self._organise(everyone[1], plan, in_club)
        for user in everyone[-size:]:
            with suppress(RefusalError):
                entering.join(cup, user)
        with suppress(RefusalError):
            if started or cup.live:
                organising.start(cup, everyone[1])

    def _organise(self, user, plan, in_club):
        short = {"president": {"hands": 1}, "drunkard": {"max_battles": 10}}[plan.game]
        chosen = vars(plan) | {"options": None if plan.rated else short}
        chosen["starts_at"] = timezone.now() + timedelta(minutes=20)
        self.time.passes(seconds=1)
        return organising.create(user, Plan(**chosen), self.club if in_club else None)

    @step(who=index, plan=plans, in_club=st.booleans())
    def organise(self, who, plan, in_club):
        self._organise(pick(people(), who), plan, in_club)

    @step(who=index, cup=index, act=st.sampled_from(["join", "ask", "withdraw"]))
    def an_entrant_acts(self, who, cup, act):
        user = pick(people(), who)
        getattr(entering, act)(access.find(pick(cups(), cup).pk, user.pk), user)

    @step(who=index, cup=index, act=st.sampled_from(["admit", "remove"]))
    def a_manager_decides(self, who, cup, act):
        cup = pick(cups(), cup)
        entrant = pick(cup.entrants.order_by("pk"), who)
        getattr(organising, act)(cup, pick(cup.managers.order_by("pk"), who), entrant.user)

    @step(cup=index, act=st.sampled_from(["start", "start", "open_check_in", "repeat", "cancel"]))
    def a_manager_acts(self, cup, act):
        cup = pick(cups(), cup)
        getattr(organising, act)(cup, pick(cup.managers.order_by("pk"), 0))

    @step(table=index, who=index, comes_back=st.booleans())
    def resign(self, table, who, comes_back):
        match = pick(tables(status=Status.PLAYING), table)
        user = pick(match.seats.order_by("number"), who).user
        perform(match.pk, partial(leaving.resign, user=user))
        if comes_back:
            entering.join(match.tournament, user)

    @step(table=index)
    def end_a_table(self, table):
        match = pick(tables(status=Status.PLAYING), table)
        manager = pick(match.tournament.managers.order_by("pk"), 0)
        organising.end_table(match.tournament, manager, match.pk)

    @step(most=st.integers(1, 4))
    def play(self, most):
        for match in tables(status=Status.PLAYING)[:most]:
            if not match.rated:
                play_until(store.read(match.pk))
                continue
            for seat in match.seats.filter(left=False).order_by("number")[1:]:  # which is quicker
                perform(match.pk, partial(leaving.resign, user=seat.user))
                with suppress(RefusalError):
                    entering.join(match.tournament, seat.user)

    @step(table=index)
    def void(self, table):
        voiding.void_match(pick(tables(status=Status.FINISHED, rated=True), table))
        ranked.count_voids()

    @step(who=index, act=st.sampled_from(["join", "leave"]))
    def a_member_acts(self, who, act):
        getattr(members, act)(self.club, pick(people(), who))

    @step(who=index, role=st.sampled_from([*MEMBERS, Role.BANNED, Role.BANNED, None]))
    def the_owner_decides(self, who, role):
        owner = pick(self.club.members.filter(role=Role.OWNER), 0).user
        user = pick(self.club.members.order_by("pk"), who).user
        if role:
            members.set_role(self.club, owner, user, role)
        else:
            members.remove(self.club, owner, user)

    @step(really=st.sampled_from([False, False, True]))
    def close_the_club(self, really):
        if really:
            running.shut(self.club)

    @step(who=index, act=st.sampled_from(["suspend", "reinstate", "delete"]))
    def an_account_changes(self, who, act):
        if act == "delete":
            deletion.delete_account(pick(people(), who))
        else:
            users = User.objects.filter(is_staff=False, is_active=act == "suspend").order_by("pk")
            getattr(suspension, act)(pick(users, who), by=self.staff)

    @step(who=index)
    def a_guest_signs_in(self, who):
        guest = pick(people().filter(is_guest=True), who)
        hand_over(guest, pick(people().filter(is_guest=False), who))
        guests.create(next(self.names), "here")

    @step(minutes=st.sampled_from([1, 6, 15, 1500]))
    def time_passes(self, minutes):
        self.time.passes(minutes=minutes)
        turns.visit_due_matches()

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
                    further = came[upper.user_id] > came[lower.user_id]
                    in_the_last_round = came[upper.user_id] == cup.rounds
                    # To resign in the last round is only to lose that table.
                    assert further or (in_the_last_round and upper.points > lower.points)
            winners = [each for each in standings if each.trophy]
            assert not winners or (cup.status == Status.FINISHED and winners[0].rank == 1)
            assert all(each.rank <= 3 and each.state != State.REMOVED for each in winners)

    def only_members_are_entered_and_someone_is_in_charge(self):
        for club in Club.objects.all():
            able = club.members.admitted().filter(user__in=people().filter(is_guest=False))
            assert not able or able.filter(role=Role.OWNER)
        for cup in cups().unfinished():
            entered = people().filter(entries__tournament=cup, entries__state=State.IN)
            assert cup.managers or not entered.filter(is_guest=False)
            assert entered.count() == cup.entrants.filter(state=State.IN).count()
            assert not cup.club or set(entered) <= set(cup.club.people)

    def every_notice_is_true_and_its_link_opens(self):
        for user in people():
            notices = list(inbox.items_of(user))
            for notice in notices:
                assert is_true(notice, user), wording.title(notice)
            # Pages are drawn only for what is new. For the rest, their guards are asked.
            for address in {each.get_absolute_url() for each in notices if not each.read}:
                (client := Client()).force_login(user)
                assert client.head(address).status_code == 200, address
            for notice in notices:
                assert may_open(notice, user), wording.title(notice)
            inbox.mark_read(user.pk)


def may_open(notice, user):
    try:
        if notice.match:
            visibility.read(notice.match_id, user.pk)
        elif notice.tournament:
            access.find(notice.tournament_id, user.pk)
    except RefusalError:
        return False
    return not notice.club or notice.get_absolute_url() == "/clubs/" or user in notice.club.people


def is_true(notice, user):
    """From the words alone, and from the rows that they speak of."""
    words, cup, club = wording.title(notice), notice.tournament, notice.club
    seat = notice.match and notice.match.seats.get(user=user)
    entry = cup and cup.entrants.filter(user=user).first()
    state = entry.state if entry else club and club.role_of(user.pk)
    claims = {
        "Your turn": lambda: seat.turn is not None and not seat.left,
        "has started": lambda: notice.match.status == Status.PLAYING and not seat.left,
        "starts soon": lambda: cup.status == Status.OPEN and cup.called and state == State.IN,
        "Check in now": lambda: cup.checking_in and not entry.checked_in,
        "unless you return": lambda: cup.status == Status.PLAYING and state == State.AWAY,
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
        return asks and reader in cup.managers and entering.takes_latecomers(cup)
    return notice.sender.is_active and notice.club.role_of(notice.sender_id) == Role.ASKING


@pytest.mark.slow
def test_what_must_always_hold_of_a_community(time, settings):
    settings.RATE_LIMITS = False
    how = examples(max_examples=12, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Community(time), settings=how)
