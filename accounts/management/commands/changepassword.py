from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts import letters
from accounts.models import User


class Command(changepassword.Command):
    help = "Sets an account's password, which ends its sessions and revokes its API tokens."

    def handle(self, *args: Any, **options: Any) -> str | None:
        """Does as Django's, but finds a name in any letter case, and tells the account."""
        user = User.objects.named(options["username"] or "").first()
        if user:
            options["username"] = user.username
        done = super().handle(*args, **options)
        if user:
            letters.tell_of_change("account/email/password_changed", user)
        return done
