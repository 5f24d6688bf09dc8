import os

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

from config.guards import at_the_root, to_the_end
from config.proxy import behind_proxies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from games.ws.routing import sockets  # noqa: E402 (needs the apps loaded)

router = ProtocolTypeRouter({"http": to_the_end(pages), "websocket": sockets})  # type: ignore[arg-type]
application = at_the_root(behind_proxies(router, settings.PROXY_COUNT))
