"""The forms for signing up, signing in and getting back in."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.utils import passthrough_next_redirect_url
from allauth.core import context, ratelimit
from allauth.socialaccount import forms as provider_forms
from django import forms
from django.conf import settings
from django.db import IntegrityError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import guests
from accounts.adapter import LINK_IN_SESSION
from accounts.models import NAME_TAKEN, SignUpLink, User
from accounts.names import name_key

_TYPED_EXACTLY = {"autocapitalize": "none", "spellcheck": "false", "autofocus": True}
_ENDS_ACCESS = _("A new password signs out your other devices and revokes your API tokens.")


class _NewcomerForm(allauth_forms.BaseSignupForm):  # type: ignore[misc]
    page: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)
        name, email = self.fields["username"], self.fields["email"]
        name.label, name.help_text = gettext("Name"), gettext("What other players see. No spaces.")
        name.widget.attrs |= _TYPED_EXACTLY
        if guest := guests.behind(context.request):
            name.initial = guest.username
        email.label = gettext("E-mail") if email.required else gettext("E-mail (optional)")
        if settings.SENDS_MAIL:
            email.help_text = gettext("For reminders and a lost password.")

    def validate_unique_email(self, value: str) -> str:
        """Asking to move to an address does not keep its owner from signing up with it."""
        email: str = super().validate_unique_email(value)
        self.account_already_exists: bool = (
            self.account_already_exists and _holders_of(email).exists()
        )
        return email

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
            user, response = None, render(request, self.page, {"form": self})
        if code is not None and user is None:
            links.give_back(code)
        return user, response


class SignUpForm(_NewcomerForm, allauth_forms.SignupForm):  # type: ignore[misc]
    page = "account/signup.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = gettext("At least 8 characters.")


class ProviderSignUpForm(_NewcomerForm, provider_forms.SignupForm):  # type: ignore[misc]
    page = "socialaccount/signup.html"

    def validate_unique_email(self, value: str) -> str:
        """Whoever has shown that an address is theirs may be told that it has an account."""
        proven = {each.email.lower() for each in self.sociallogin.email_addresses if each.verified}
        if value in proven and _holders_of(value).exists():
            raise forms.ValidationError(
                _(
                    "This address has an account already. Sign in to it with its password, "
                    "and connect %(provider)s under Settings."
                ),
                params={"provider": settings.OIDC_NAME},
            )
        return super().validate_unique_email(value)


class SignInForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)
        self.fields["login"].label = gettext("Name or e-mail")
        self.fields["login"].widget.attrs |= {**_TYPED_EXACTLY, "autocomplete": "username"}
        self.fields["remember"].initial = True
        lost = passthrough_next_redirect_url(
            context.request, reverse("account_reset_password"), "next"
        )
        self.fields["password"].help_text = format_html(
            '<a href="{}">{}</a>', lost, gettext("Forgot your password?")
        )

    def clean_login(self) -> str:
        """Gives the name as its account spells it, since allauth folds only ASCII on SQLite."""
        login: str = super().clean_login()
        user = User.objects.named(login).first()
        return user.username if user else login


class AddressForm(forms.Form):
    email = forms.EmailField(
        label=_("E-mail"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )


class LostPasswordForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """A new address may be mistyped, so it opens no account until it is verified."""
        email: str = super().clean_email()
        holders = _holders_of(email)
        self.users: list[User] = [user for user in self.users if user in holders]
        return email


class PasswordChangeForm(allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password2"].help_text = _ENDS_ACCESS


class PasswordResetForm(allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password2"].help_text = _ENDS_ACCESS

    def save(self) -> None:
        """allauth forgives the wrong guesses made under the address, but not under the name."""
        super().save()
        ratelimit.clear(context.request, action="login_failed", key=name_key(self.user.username))
        # This is how an account is won back, and whoever had it may have connected their own.
        self.user.socialaccount_set.all().delete()


def _holders_of(email: str) -> QuerySet[User]:
    verified = Q(emailaddress__email=email.lower(), emailaddress__verified=True)
    return User.objects.filter(Q(email__iexact=email) | verified)
