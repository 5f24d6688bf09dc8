from django.db import models


class Pulse(models.Model):
    """The last moment at which a server was known to take moves. Each run of one has a row."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)


class Outage(models.Model):
    began = models.DateTimeField()
    ended = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.began} to {self.ended}"
