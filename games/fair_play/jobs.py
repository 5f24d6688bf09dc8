from django.utils import timezone

from games.fair_play import findings
from games.fair_play.models import BROWSER_KEPT_FOR, Browser, Finding
from games.fair_play.signs import Sign
from games.site.worker import Job


def forget_browsers() -> None:
    since = timezone.now() - BROWSER_KEPT_FOR
    shared = Finding.objects.open().filter(sign=Sign.SAME_DEVICE, updated_at__lte=since)
    for old in (Browser.objects.filter(signed_in_at__lte=since), shared):
        if old.exists():
            old.delete()


def jobs() -> list[Job]:
    steps = [findings.read_matches, findings.weigh_players]
    return [Job("fair_play", steps, every=2, gathers=True, gives_way=True)]


TIDYING = [forget_browsers]
AFTER_MATCH = [findings.weigh_again]
