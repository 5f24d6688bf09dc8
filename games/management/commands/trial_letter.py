from argparse import ArgumentParser
from collections.abc import Callable
from email.utils import parseaddr
from smtplib import SMTP, SMTPResponseException
from typing import Any

from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.smtp import EmailBackend
from django.core.management.base import CommandError
from django.core.validators import validate_email

from accounts import identity
from games.hosting import startup


class Command(startup.StartingCommand):
    help = "Sends one letter as the site would, and prints what the mail server answers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address")

    def handle(self, *, address: str, **options: Any) -> None:
        try:
            validate_email(address)
        except ValidationError:
            raise CommandError(f"{address!r} is not an e-mail address.") from None
        backend = get_connection()
        if not isinstance(backend, EmailBackend):
            raise CommandError("EMAIL_URL names no mail server, so no mail leaves this site.")
        way = "TLS" if backend.use_ssl else "STARTTLS" if backend.use_tls else "no encryption"
        self.stdout.write(f"Calling {backend.host}:{backend.port}, with {way}.")
        startup.migrate()  # the site's name is in the database, and this may be its first use
        letter = EmailMessage(
            "A trial letter", "Your site can send mail.", identity.sender(), [address]
        )
        try:
            with backend:
                assert backend.connection
                self._send(backend.connection, letter)
        except SMTPResponseException as error:
            raise CommandError(
                f"The server refused: {_answer(error.smtp_code, error.smtp_error)}"
            ) from error
        except OSError as error:
            raise CommandError(
                f"Nothing was sent: {error}\nCheck the host, the port and the scheme in EMAIL_URL."
            ) from error
        self.stdout.write("The server took it. If it does not arrive, look in the spam folder.")

    def _send(self, server: SMTP, letter: EmailMessage) -> None:
        """Sends the letter step by step, since Django keeps none of the answers."""
        message = letter.message()
        sender, reader = (parseaddr(message[header])[1] for header in ("From", "To"))
        steps: dict[str, Callable[[], tuple[int, bytes]]] = {
            f"From {sender}": lambda: server.mail(sender),
            f"To {reader}": lambda: server.rcpt(reader),
            "The letter": lambda: server.data(message.as_bytes().replace(b"\n", b"\r\n")),
        }
        server.ehlo_or_helo_if_needed()
        for name, step in steps.items():
            code, words = step()
            self.stdout.write(f"{name}: {_answer(code, words)}")
            if code >= 400:
                raise SMTPResponseException(code, words)


def _answer(code: int, words: bytes | bytearray | str) -> str:
    return f"{code} {words if isinstance(words, str) else words.decode(errors='replace')}"
