from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError
from django.db import transaction

from accounts.models import ApiToken, User
from games.hosting import startup


class Command(startup.StartingCommand):
    help = "Prints a new API token for each name, one a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="+", metavar="NAME")
        parser.add_argument(
            "--create", action="store_true", help="first make missing accounts, with no password"
        )

    def handle(self, *, names: list[str], create: bool, **options: Any) -> None:
        startup.migrate()
        with transaction.atomic():
            users = [User.objects.named(name).first() or _new(name, create) for name in names]
            tokens = [ApiToken.objects.issue(user, "command line") for user in users]
        self.stdout.write("\n".join(tokens))


def _new(name: str, allowed: bool) -> User:
    if not allowed:
        raise CommandError(f"There is no account named {name!r}. Add --create to make it.")
    user = User(username=User.normalize_username(name))
    user.set_unusable_password()
    try:
        user.full_clean(exclude=["name_key"])
    except ValidationError as error:
        raise CommandError(f"{name!r}: {' '.join(error.messages)}") from error
    user.save()
    return user
