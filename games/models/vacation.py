from datetime import datetime, timedelta

from django.db import models

from accounts.models import User
from games.models.lock import LADDERS, Lock

DAY = timedelta(days=1)


class VacationManager(models.Manager["Vacation"]):
    def lock(self) -> None:
        """Makes this transaction the only one that begins or ends vacations.

        The ladders' lock serves, because one commit may end several vacations and rate matches,
        in any order. With a lock for each, two such commits could wait for one another.
        """
        Lock.objects.take(LADDERS)

    def end(self, user: User, now: datetime) -> None:
        """Brings `user` back, if away. The worker then restarts the clocks that were held."""
        if user.is_away(now):
            self.lock()
            user.away_until = None
            user.save(update_fields=["away_until"])
            self.filter(user=user, ends__gt=now).update(ends=now)


class Vacation(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="vacations")
    began = models.DateTimeField()
    ends = models.DateTimeField()

    objects = VacationManager()

    def __str__(self) -> str:
        return f"{self.user} until {self.ends}"

    @property
    def days(self) -> list[datetime]:
        """The start of each day that it costs. A day begun is a day spent."""
        count = max(1, -((self.began - self.ends) // DAY))
        return [self.began + number * DAY for number in range(count)]
