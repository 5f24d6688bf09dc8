"""A real SMTP server on loopback, and people whose addresses are verified."""

import asyncio
import re
import threading
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress

from accounts.models import User
from games.loadtest.programs import free_port
from games.matches.jobs import adjust_clocks, visit_due_matches
from games.notifications import mail
from tests.play import person
from tests.server import PATIENCE

HOUR, DAY = 3600, 86400


class Mailbox:
    def __init__(self, **options):
        self.port, self.options = free_port(), options
        self.letters = []
        self.refused = {}  # the answer, by address
        self.verdict = "250 OK"  # on a whole letter
        self.receiving = threading.Event()  # a letter has arrived
        self.answers = threading.Event()  # cleared, the server takes a letter and says nothing
        self.answers.set()
        self.controller = None

    def start(self):
        self.controller = Controller(
            self,
            "127.0.0.1",
            self.port,
            server_hostname="localhost",
            ready_timeout=PATIENCE,
            **self.options,
        )
        self.controller.start()

    def stop(self):
        self.answers.set()
        if self.controller:
            self.controller.stop()
            self.controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refused:
            return self.refused[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        self.receiving.set()
        while not self.answers.is_set():
            await asyncio.sleep(0.01)
        return self.verdict

    def collect(self):
        """Lets the worker do all that is due, and takes the letters that have come."""
        deliver()
        letters, self.letters = self.letters, []
        return letters

    def subjects_for(self, user):
        return [headline_of(letter) for letter in self.collect() if letter["To"] == user.email]


def deliver():
    adjust_clocks()
    visit_due_matches()
    while mail.deliver_next():
        pass


def reader(name, **preferences):
    user = person(name)
    User.objects.filter(pk=user.pk).update(**preferences)
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    return person(name)


def headline_of(letter):
    """The subject, without the opponents' names."""
    return letter["Subject"].strip().partition(" · ")[0]


def text_of(letter):
    return letter.get_body(["plain"]).get_content()


def html_of(letter):
    return letter.get_body(["html"]).get_content()


def link_in(letter, label):
    found = re.search(rf"^{label}: (\S+)", text_of(letter), re.MULTILINE)
    return found and found[1]
