"""Named locks."""

from django.db import models

LADDERS = "ladders"


class LockManager(models.Manager["Lock"]):
    def take(self, name: str) -> None:
        """Holds this lock until the transaction ends."""
        if not self.select_for_update().filter(name=name):
            self.bulk_create([Lock(name)], ignore_conflicts=True)
            self.select_for_update().get(name=name)


class Lock(models.Model):
    """A row to wait on, for work that has no one row of its own. SQLite has one writer anyway."""

    name = models.CharField(primary_key=True, max_length=40)

    objects = LockManager()

    def __str__(self) -> str:
        return self.name
