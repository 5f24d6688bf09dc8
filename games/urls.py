"""The pages and the API routes of every feature."""

from functools import cached_property
from typing import Any

from django.urls import path
from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema

from games import features
from games.site.api import HANDLED, PLAYER, respond_to


class Api(NinjaAPI):
    """Writes its OpenAPI document only once, since that takes a second and anyone may ask."""

    def get_openapi_schema(self, **address: Any) -> OpenAPISchema:
        return self._document

    @cached_property
    def _document(self) -> OpenAPISchema:
        return super().get_openapi_schema()


api = Api(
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
