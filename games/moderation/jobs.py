from games.moderation import voiding
from games.site.worker import Job


def jobs() -> list[Job]:
    return [Job("refunds", [voiding.tell_of_refunds], every=10)]
