from games.series import hooks, rematches
from games.series.models import Hook
from games.site.worker import Job


def jobs() -> list[Job]:
    return [Job("hooks", [hooks.deliver], every=1, due=hooks.due)]


AFTER_MATCH = [rematches.go_on, Hook.objects.wake]
