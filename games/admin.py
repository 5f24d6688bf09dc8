"""Django looks for the app's admin here. Each feature registers its own pages."""

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401 (registers what is removed below)
from django.contrib.auth.models import Group
from django.utils.functional import lazy

from accounts import identity
from games import features

features.load("admin")
admin.site.enable_nav_sidebar = False  # the lists need the width
admin.site.site_title = admin.site.site_header = lazy(identity.name, str)()
admin.site.unregister(Group)  # being on the staff is the only permission there is
