"""The worker's timetable. Each step is a plain function that does a bounded piece of work."""

from accounts import sessions
from games.clubs import members
from games.daily import days, scoring
from games.lobby import invitations, tables, uploads
from games.membership import guests
from games.notifications import inbox
from games.tournaments import rounds
from games.worker import daily, endings, mail, push, ranked, reviews, turns
from games.worker.loop import Job

# Each job has its own thread, so a slow one delays no other.
JOBS = [
    Job("deadlines", [turns.adjust_clocks, turns.visit_due_matches], every=0.25),
    Job("bots", [turns.move_bots], every=0.1),
    Job("endings", [endings.pass_on], every=0.5),
    Job("tournaments", [rounds.visit_due], every=0.5),
    Job("reviews", [reviews.advance_a_review], every=1),
    Job("queue", [ranked.serve_queues], every=0.5, gathers=True),
    Job("ladders", [ranked.count_voids, ranked.tidy_ladders, ranked.close_seasons], every=10),
    Job("daily", [daily.open_today, days.close_due, scoring.advance], every=1),
    Job("house", [daily.play_for_the_house], every=1),
    Job("mail", [mail.deliver_next], every=1),
    Job("push", [push.note_answers, push.deliver_next], every=0.5),
    Job(
        "tidying",
        [
            invitations.clear_expired,
            inbox.prune,
            members.find_owners,
            guests.clear_an_idle_one,
            tables.forget_old_keys,
            uploads.forget_expired,
            sessions.clear_expired,
        ],
        every=600,
    ),
]
