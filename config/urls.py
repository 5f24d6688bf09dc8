from django.contrib import admin
from django.urls import include, path
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog

# The address that release 1.0 gave these texts. Pages now have them from config.static.
catalog = conditional_page(JavaScriptCatalog.as_view(packages=["games"]))

urlpatterns = [
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("i18n/catalog.js", catalog, name="javascript-catalog"),
]
