"""A state machine over one family's series and its claims, with what must always hold."""

from contextlib import ExitStack
from functools import partial
from io import StringIO
from random import Random

from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone
from hypothesis import Phase
from hypothesis import settings as examples
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, run_state_machine_as_test

from accounts import guests
from accounts.models import Block
from games.lobby import seating
from games.lobby.tables import TablePlan, open_table
from games.matches import leaving, store, visibility
from games.matches.commands import perform
from games.matches.jobs import pass_on, visit_due_matches
from games.matches.models import Pulse, Status
from games.one_room import companions
from games.players import deletion
from games.players.guests import hand_over
from games.rules.result import winners_by
from games.series import claims, regulars, rematches, standings
from tests.cups import DAY
from tests.play import NAMES, person, play_until
from tests.test_community import people, pick, step


class Family(RuleBasedStateMachine):
    def __init__(self, time, seen):
        super().__init__()
        self.time, self.seen, self.undo = time, seen, ExitStack()
        self.undo.enter_context(transaction.atomic())
        Pulse.objects.update(at=timezone.now())

    def teardown(self):
        transaction.set_rollback(True)
        self.undo.close()

    @initialize(seed=st.integers())
    def a_first_match(self, seed):
        self.random = Random(seed)
        host, member, _ = map(person, NAMES[:3])
        guest, *_ = [guests.create(f"guest{number}", "here") for number in range(3)]
        options = {"max_battles": 2}
        plan = TablePlan(game="drunkard", seats=4, options=options, private=True, turn_seconds=DAY)
        match = open_table(host, plan).match
        perform(match.pk, partial(companions.add, keeper=host, typed="Leo"))
        for user in (member, guest):
            perform(match.pk, partial(seating.join, user=user))
        self.series = rematches.series_of(match)

    def do(self, command, **arguments):
        return perform(self.series.current.pk, partial(command, **arguments))

    def player(self, random):
        return pick(people().filter(seats__match=self.series.current), random)

    @step
    def play(self, random):
        if self.series.current.status == Status.PLAYING:
            play_until(store.read(self.series.current.pk))
            pass_on()

    @step
    def ask_for_a_rematch(self, random):
        last = regulars.last_table(self.series)
        for user in last.users:
            if user.is_active and random.random() < 0.9:
                rematches.rematch(user, last.match.pk)

    @step
    def answer_for_the_next_match(self, random):
        answer = random.choice([*regulars.Next, regulars.Next.PLAY])
        regulars.choose(self.series, pick(people(), random), answer, automatic=True)

    @step
    def a_seat_is_claimed(self, random):
        user = pick(people().exclude(seats__match=self.series.current), random)
        table = self.do(claims.claim, user=user, number=random.randrange(4))
        if user not in table.users:
            agree = random.random() < 0.9
            table = self.do(
                claims.answer, user=self.player(random), name=user.username, agree=agree
            )
        self.seen["handover"] |= user in table.users

    @step
    def a_seat_is_taken_back(self, random):
        seats = store.read(self.series.current.pk).seats
        number = pick((at for at, seat in enumerate(seats) if seat.named_after), random)
        user = pick(people().filter(pk=seats[number].named_after_id), random)
        self.do(claims.claim, user=user, number=number)

    @step
    def someone_joins_or_leaves(self, random):
        if self.series.current.status == Status.OPEN:
            self.do(seating.join, user=pick(people(), random))
        else:
            self.do(leaving.resign, user=self.player(random))

    @step
    def an_account_changes(self, random):
        user, other = pick(people(), random), pick(people().filter(is_guest=False), random)
        if user == other:
            deletion.delete_account(user)
        elif user.is_guest:
            hand_over(user, other)
        else:
            Block.objects.get_or_create(by=user, blocked=other)

    @step
    def a_day_passes(self, random):
        self.time.passes(minutes=1500)
        visit_due_matches()

    def check(self):
        tables = [store.read(match.pk) for match in self.series.matches.all()]
        self.seen["rematch"] |= sum(bool(table.match.started_at) for table in tables) > 1
        assert sum(not table.match.ended_at for table in tables) <= 1
        for table in tables:
            assert len({seat.name for seat in table.seats}) == len(table.seats)
            assert len(set(table.users)) == len(table.users)
            for user in set(people()) - set(table.users):
                assert not visibility.view_for(table, table.seat_of(user.pk))["held"]
        finished = [table for table in tables if table.match.status == Status.FINISHED]
        rows = standings.table_of(self.series.current)
        assert sum(row.matches for row in rows) == sum(len(table.seats) for table in finished)
        assert max(row.matches for row in rows) <= len(finished)
        wins = sum(len(winners_by([seat.place for seat in each.seats])) for each in finished)
        assert sum(row.wins for row in rows) == wins
        call_command("verify", verbosity=0, stdout=StringIO())


def test_what_must_always_hold_of_a_series(time, settings):
    settings.RATE_LIMITS = False
    seen = {"handover": False, "rematch": False}
    runs = 20 if connection.vendor == "sqlite" else 8
    how = examples(max_examples=runs, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Family(time, seen), settings=how)
    assert all(seen.values())
