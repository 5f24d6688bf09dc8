"""How the staff sign in. What they can do is in each feature's `admin`."""

from collections.abc import Iterable
from typing import Any

from allauth.account.admin import EmailAddressAdmin
from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from allauth.mfa.admin import AuthenticatorAdmin
from allauth.mfa.models import Authenticator
from allauth.socialaccount.admin import SocialAppAdmin  # noqa: F401 (registers what is removed below)
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_noop
from django.views.generic import RedirectView

from accounts import letters
from accounts.names import name_key

# Django's own form would get round allauth's rate limits and its second factor.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
# Its form for a new password would send no security letter.
admin.site.password_change = RedirectView.as_view(pattern_name="account_change_password")  # type: ignore[method-assign,assignment]
admin.site.unregister([Authenticator, EmailAddress])
admin.site.unregister([SocialAccount, SocialApp, SocialToken])  # the environment sets the provider


class FindsNames(admin.ModelAdmin):  # type: ignore[type-arg]
    """Searches names as the site compares them: SQLite knows the case of ASCII letters only."""

    name_lookups: Iterable[str] = ()  # each ends in `name_key`, or `name_key__contains`

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        found, doubled = super().get_search_results(request, queryset, search_term)
        if not (key := name_key(search_term.strip())):
            return found, doubled
        wanted = Q(pk__in=found.values("pk"))
        for lookup in self.name_lookups:
            wanted |= Q(pk__in=queryset.filter(**{lookup: key}).values("pk"))
        return queryset.filter(wanted), False


@admin.register(EmailAddress)
class AddressAdmin(FindsNames, EmailAddressAdmin):  # type: ignore[misc]
    name_lookups = ["user__name_key__contains"]


@admin.register(Authenticator)
class SecondFactorAdmin(FindsNames, AuthenticatorAdmin):  # type: ignore[misc]
    """An administrator can remove the second factor of someone who lost it, but not read it."""

    fields = readonly_fields = ("user", "type", "created_at", "last_used_at")
    search_fields = ["user__username"]
    name_lookups = ["user__name_key__contains"]

    def log_deletions(self, request: HttpRequest, queryset: Iterable[Authenticator]) -> Any:
        """Django calls this for one row and for many. It goes into the player's history too."""
        for factor in queryset:
            if factor.type == Authenticator.Type.TOTP:
                self.log_change(request, factor.user, gettext_noop("Remove the second factor"))
                letters.tell_of_change("mfa/email/totp_deactivated", factor.user)
        return super().log_deletions(request, queryset)  # type: ignore[arg-type]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return not lookup.startswith("data") and super().lookup_allowed(lookup, value, request)
