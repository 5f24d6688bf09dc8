"""What a browser asks for in order to put the site on a home screen or in a tab."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_safe

from accounts import identity

_ICONS = (
    ("icon-192.png", "192x192", "any"),
    ("icon-512.png", "512x512", "any"),
    ("icon-maskable-512.png", "512x512", "maskable"),
)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    body = {
        "name": identity.name(),
        "short_name": identity.name(),
        "description": gettext("President and Drunkard, with friends or bots"),
        "lang": get_language(),
        "id": reverse("home"),
        "start_url": reverse("home"),
        "display": "standalone",
        "theme_color": "#0f4a2c",
        "background_color": "#17693f",
        "icons": [
            {
                "src": static(f"games/icons/{name}"),
                "sizes": sizes,
                "type": "image/png",
                "purpose": use,
            }
            for name, sizes, use in _ICONS
        ],
    }
    return JsonResponse(body, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serves the worker from the root, since a worker serves only the pages beneath its address."""
    offline = render_to_string("offline.html", {"site_name": identity.name()})
    site = {"offline": offline, "icon": static("games/icons/icon-192.png")}
    worker = static("games/notifications/service-worker.js")
    script = f"self.SITE = {json.dumps(site)};\nimportScripts({json.dumps(worker)});\n"
    return HttpResponse(script, "text/javascript", headers={"Cache-Control": "no-cache"})


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    """Leads to the icon, for pages that name none, such as the admin's."""
    return redirect(static("games/icons/icon-192.png"))
