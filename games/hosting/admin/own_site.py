"""Making the site one's own. Any of the staff may post a banner; the rest is an administrator's."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.admin.widgets import AdminTextareaWidget
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language, gettext_lazy

from accounts import identity
from accounts.models import Identity
from games.hosting.models import SitePage
from games.hosting.views import starting_text
from games.site.admin import StaffAdmin, staff_member

LONGEST_BANNER = 300
_BANNERS = {code: f"banner_{code}" for code, _ in settings.LANGUAGES}  # the form's fields


class IdentityForm(forms.ModelForm[Identity]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for code, name in _BANNERS.items():
            self.initial[name] = self.instance.banners.get(code)

    def save(self, commit: bool = True) -> Identity:
        texts = {code: self.cleaned_data[name] for code, name in _BANNERS.items()}
        self.instance.banners = {code: text for code, text in texts.items() if text}
        return super().save(commit)


IdentityForm.declared_fields = {
    _BANNERS[code]: forms.CharField(
        label=name,
        max_length=LONGEST_BANNER,
        required=False,
        widget=AdminTextareaWidget({"rows": 2}),
    )
    for code, name in settings.LANGUAGES
}


@admin.register(Identity)
class IdentityAdmin(StaffAdmin[Identity]):
    form = IdentityForm
    fieldsets = (
        (None, {"fields": ("name", "contact")}),
        (
            gettext_lazy("Banner"),
            {
                "fields": tuple(_BANNERS.values()),
                "description": gettext_lazy(
                    "An announcement above every page but the card table. One language is enough: "
                    "readers of the others then see that text. Empty them all to remove it."
                ),
            },
        ),
    )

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
    change_list_template = "hosting/admin/site_pages.html"

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        kind, language = request.GET.get("kind", ""), request.GET.get("language", get_language())
        if kind not in SitePage.Kind.values or language not in dict(settings.LANGUAGES):
            return {}
        return {"kind": kind, "language": language, "text": starting_text(kind, language)}
