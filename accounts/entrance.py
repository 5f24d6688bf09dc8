"""The forms for signing up, signing in and getting back in."""

from typing import Any

from allauth.account import forms as allauth_forms
from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from accounts.adapter import LINK_IN_SESSION
from accounts.models import NAME_TAKEN, SignUpLink, User

_TYPED_EXACTLY = {"autocapitalize": "none", "spellcheck": "false", "autofocus": True}


class SignUpForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)
        name, email = self.fields["username"], self.fields["email"]
        name.label, name.help_text = gettext("Name"), gettext("What other players see. No spaces.")
        name.widget.attrs |= _TYPED_EXACTLY
        email.label = gettext("E-mail") if email.required else gettext("E-mail (optional)")
        if settings.SENDS_MAIL:
            email.help_text = gettext("For reminders and a lost password.")
        self.fields["password1"].help_text = gettext("At least 8 characters.")

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        """Checks again what another sign-up may have taken since this form was validated."""
        links = SignUpLink.objects
        code = (
            request.session.get(LINK_IN_SESSION, "") if settings.SIGN_UP == "invitation" else None
        )
        if code is not None and not links.spend(code):
            return None, render(request, "account/signup_closed.html")
        try:
            user, response = super().try_save(request)
        except IntegrityError:
            self.add_error("username", NAME_TAKEN)
            user, response = None, render(request, "account/signup.html", {"form": self})
        if code is not None and user is None:
            links.give_back(code)
        return user, response


class SignInForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)
        self.fields["login"].label = gettext("Name or e-mail")
        self.fields["login"].widget.attrs |= {**_TYPED_EXACTLY, "autocomplete": "username"}
        self.fields["remember"].initial = True

    def clean_login(self) -> str:
        """The name as its account spells it: allauth's own look-up folds only ASCII on SQLite."""
        login: str = super().clean_login()
        user = User.objects.named(login).first()
        return user.username if user else login


class PasswordResetForm(allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    @transaction.atomic
    def save(self) -> None:
        """A reset is how a stolen account is won back, so the thief must keep no way in."""
        super().save()
        self.user.api_tokens.all().delete()
