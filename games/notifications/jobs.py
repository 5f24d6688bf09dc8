from datetime import datetime

from games.notifications import inbox, mail, news, push
from games.site.worker import Job, earliest, soonest


def _mail_due() -> datetime | None:
    return soonest(*(earliest(letters, "due_at") for letters in mail.queues()))


def jobs() -> list[Job]:
    pushes = push.Sender()
    return [
        Job("notices", [news.tell_more], every=0.5),
        Job("mail", [mail.deliver_next], every=1, due=_mail_due),
        Job(
            "push",
            [pushes.note_answers, pushes.deliver_next],
            every=0.5,
            due=pushes.due,
            close=pushes.close,
        ),
    ]


TIDYING = [inbox.prune]
