import pytest

from games.matches.models import Seat
from tests.mailbox import DAY, Mailbox, reader
from tests.play import start_match


@pytest.fixture
def mailbox(settings, time):
    box = Mailbox()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", box.port
    box.start()
    yield box
    box.stop()


@pytest.fixture
def slow_match(time):
    """Starts a match that both have seen dealt. Gives the table and the seat that leads."""

    def start(turn_seconds=DAY, names=("ana", "boris"), **preferences):
        people = [reader(name, **preferences) for name in names]
        table = start_match(people=people, turn_seconds=turn_seconds)
        Seat.objects.update(seen_seq=table.progress.seq)
        return table, table.seats[min(table.progress.turns)]

    return start
