"""The pages and the API routes of every feature."""

from django.urls import path
from ninja import NinjaAPI

from games import features
from games.site.api import HANDLED, PLAYER, respond_to

api = NinjaAPI(
    title="Tapete",
    version="1",
    description="Play President and Drunkard on [Tapete](/), with a [token](/settings/tokens/).",
    urls_namespace="api",
    auth=PLAYER,
)
for module in features.load("api"):
    if hasattr(module, "router"):
        api.add_router("", module.router)
for kind in HANDLED:
    api.add_exception_handler(kind, respond_to)

urlpatterns = [*features.collect("urls", "urlpatterns"), path("api/v1/", api.urls)]
