from django.contrib import admin
from django.urls import include, path
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog

from games.api.root import api

# Every page loads this, so it leaves out the admin's texts and is sent again only if it changed.
catalog = conditional_page(JavaScriptCatalog.as_view(packages=["games"]))

urlpatterns = [
    path("", include("games.web.urls")),
    path("", include("accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
    path("i18n/catalog.js", catalog, name="javascript-catalog"),
]
