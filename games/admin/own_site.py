"""Making the site one's own. Any of the staff may post a banner; the rest is an administrator's."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language

from accounts import identity
from accounts.models import Identity
from games.admin.base import StaffAdmin, staff_member
from games.hosting.site_pages import starting_text
from games.models.site_page import SitePage


@admin.register(Identity)
class IdentityAdmin(StaffAdmin[Identity]):
    fields = ("name", "contact", "banner")

    def has_change_permission(self, request: HttpRequest, obj: Identity | None = None) -> bool:
        return request.user.is_staff

    def get_readonly_fields(self, request: HttpRequest, obj: Identity | None = None) -> list[str]:
        return [] if staff_member(request).is_superuser else ["name", "contact"]

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        only, _ = Identity.objects.get_or_create(pk=1)
        return redirect("admin:accounts_identity_change", only.pk)

    def save_model(self, request: HttpRequest, obj: Identity, form: Any, change: bool) -> None:
        obj.save()
        transaction.on_commit(identity.forget)


@admin.register(SitePage)
class SitePageAdmin(admin.ModelAdmin[SitePage]):
    list_display = ("kind", "language")
    change_list_template = "admin/staff/site_pages.html"

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        kind, language = request.GET.get("kind", ""), request.GET.get("language", get_language())
        if kind not in SitePage.Kind.values or language not in dict(settings.LANGUAGES):
            return {}
        return {"kind": kind, "language": language, "text": starting_text(kind, language)}
