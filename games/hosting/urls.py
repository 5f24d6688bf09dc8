from django.urls import path

from games.hosting import views
from games.hosting.admin import health
from games.hosting.models import SitePage

urlpatterns = [
    *(
        path(f"{kind}/", views.site_page, {"kind": kind}, name=kind)
        for kind in SitePage.Kind.values
    ),
    path("robots.txt", views.robots),
    *(path(address, view, name=address) for address, view in views.PROBES.items()),
    path("admin/health/", health.page, name="site_health"),
]
