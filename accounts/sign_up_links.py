"""The pages of a site that is by invitation only: staff make links, and newcomers follow them."""

from allauth.account.utils import passthrough_next_redirect_url
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.adapter import LINK_IN_SESSION
from accounts.forms import SignUpLinkForm
from accounts.models import SignUpLink
from accounts.sessions import SignedInRequest


def follow(request: HttpRequest, code: str) -> HttpResponse:
    """A link that no longer works leads on as well: the sign-up page explains."""
    if SignUpLink.objects.usable().filter(code=code).exists():
        request.session[LINK_IN_SESSION] = code
    return redirect(passthrough_next_redirect_url(request, reverse("account_signup"), "next"))


@login_required
def manage(request: SignedInRequest) -> HttpResponse:
    _require_staff(request)
    form = SignUpLinkForm(request.POST or None)
    if form.is_valid():
        form.save()
        return redirect("sign_up_links")
    links = SignUpLink.objects.usable().order_by("-pk")
    return render(request, "accounts/sign_up_links.html", {"form": form, "links": links})


@require_POST
@login_required
def revoke(request: SignedInRequest, link_id: int) -> HttpResponse:
    _require_staff(request)
    SignUpLink.objects.filter(pk=link_id).delete()
    return redirect("sign_up_links")


def _require_staff(request: SignedInRequest) -> None:
    if not request.user.is_staff:
        raise PermissionDenied
