"""The pages on which someone who cannot sign in asks for a link by mail."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.stages import EmailVerificationStage, LoginStageController
from allauth.account.utils import passthrough_next_redirect_url, perform_login
from allauth.account.views import PasswordResetView
from allauth.core import ratelimit
from django.conf import settings
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.entrance import AddressForm
from accounts.models import User


@never_cache
def verify_address(request: HttpRequest) -> HttpResponse:
    """Whoever has just given the account's password may have its link sent again, or elsewhere."""
    stage = LoginStageController.enter(request, EmailVerificationStage.key)
    if stage is None:
        return redirect(passthrough_next_redirect_url(request, reverse("account_login"), "next"))
    login = stage.login
    address = login.user.email if login.user else login.email
    form = AddressForm(request.POST or None, initial={"email": address})
    if not form.is_valid():
        context = {"form": form, "address": address, "next": login.redirect_url}
        return render(request, "account/verification_sent.html", context)
    response: HttpResponse | None = ratelimit.consume_or_429(request, action="signup")
    if response:
        return response
    wanted = form.cleaned_data["email"].lower()
    if wanted != address:
        if login.user is None:  # the address had an account already, so none was made
            return redirect(
                passthrough_next_redirect_url(request, reverse("account_signup"), "next")
            )
        if not _correct(login.user, wanted):
            return redirect("account_login")
    again: HttpResponse = perform_login(
        request, login.user, redirect_url=login.redirect_url, signup=login.signup, email=wanted
    )
    return again


@transaction.atomic
def _correct(user: User, address: str) -> bool:
    """Changes the address.

    Returns False if the account was verified meanwhile, in another browser.
    """
    addresses = EmailAddress.objects.filter(user=user)
    if addresses.filter(verified=True).exists():
        return False
    # A new row, since a link names its row: the one sent astray must verify nothing.
    addresses.delete()
    EmailAddress.objects.create(user=user, email=address).set_as_primary()
    return True


class LostPasswordView(PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        """Leads on to the page that says that a letter went only if one did."""
        if settings.SENDS_MAIL:
            response = super().form_valid(form)
            if not hasattr(self.request, "mail_failed"):
                return response
        return self.form_invalid(form)

    def get_success_url(self) -> str:
        return reverse("account_reset_password_done")  # `next` travels in the letter
