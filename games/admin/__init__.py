"""The staff's pages: reports, players and matches."""

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401 (registers what is removed below)
from django.contrib.auth.models import Group
from django.utils.functional import lazy

from accounts import identity
from games.admin import clubs, daily, devices, matches, own_site, players, reports, rule_sets

__all__ = ["clubs", "daily", "devices", "matches", "own_site", "players", "reports", "rule_sets"]

admin.site.enable_nav_sidebar = False  # the lists need the width
admin.site.site_title = admin.site.site_header = lazy(identity.name, str)()
admin.site.unregister(Group)  # being on the staff is the only permission there is
