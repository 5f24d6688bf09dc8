from games.notifications import inbox, mail, push
from games.site.worker import Job

JOBS = [
    Job("mail", [mail.deliver_next], every=1),
    Job("push", [push.note_answers, push.deliver_next], every=0.5),
]
TIDYING = [inbox.prune]
