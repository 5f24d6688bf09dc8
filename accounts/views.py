"""The settings pages."""

from allauth.account.decorators import reauthentication_required
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.forms import PreferencesForm, ProgramForm, TokenForm
from accounts.guests import members_only
from accounts.models import ApiToken, User
from accounts.sessions import SignedInRequest


@login_required
def preferences(request: SignedInRequest) -> HttpResponse:
    form = PreferencesForm(
        request.POST or None,
        instance=User.objects.get(pk=request.user.pk),  # a refused form must not restyle the page
        initial={"language": request.LANGUAGE_CODE},
    )
    if not form.is_valid():
        return render(request, "accounts/preferences.html", {"form": form})
    form.instance.save(update_fields=list(form.fields))
    translation.activate(form.instance.language)
    messages.success(request, gettext("Your preferences are saved."))
    return redirect("settings")


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    """Sets Django's language cookie, and the account's language with it."""
    language = request.POST.get("language", "")
    if request.user.is_authenticated and language in dict(settings.LANGUAGES):
        User.objects.filter(pk=request.user.pk).update(language=language)
    return i18n.set_language(request)


@members_only
@reauthentication_required(allow_get=True)  # type: ignore[untyped-decorator]
@never_cache
def tokens(request: SignedInRequest) -> HttpResponse:
    """A new token is shown in this answer: to outlast a redirect it would have to be stored."""
    form, new_token = TokenForm(request.POST or None, instance=ApiToken(user=request.user)), None
    if form.is_valid():
        new_token = ApiToken.objects.issue(request.user, form.cleaned_data["label"])
        form = TokenForm()
    context = {
        "form": form,
        "new_token": new_token,
        "tokens": request.user.api_tokens.order_by("-created_at"),
        "program_form": ProgramForm(),
    }
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required
def revoke_token(request: SignedInRequest, token_id: int) -> HttpResponse:
    if request.user.api_tokens.filter(pk=token_id).delete()[0]:
        messages.success(request, gettext("The token is revoked."))
    return redirect("tokens")


@members_only
@reauthentication_required(allow_get=True)  # type: ignore[untyped-decorator]
def declare_program(request: SignedInRequest) -> HttpResponse:
    """There is no way back, so that no program can hide what it is."""
    if ProgramForm(request.POST).is_valid():
        User.objects.filter(pk=request.user.pk).update(is_bot=True)
        messages.success(request, gettext("This account is now labelled as a bot."))
    elif request.method == "POST":  # one comes back from the club's sign-in by a GET
        messages.error(request, gettext("Tick the box to confirm."))
    return redirect("tokens")
