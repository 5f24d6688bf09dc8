import os

import django
from channels.routing import ProtocolTypeRouter
from django.conf import settings

from config.guards import at_the_root, to_the_end
from config.handler import OneThreadHandler
from config.proxy import behind_proxies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)
pages = OneThreadHandler()

# These need the apps loaded.
from games.hosting.lanes import in_lanes  # noqa: E402
from games.routing import sockets  # noqa: E402

router = ProtocolTypeRouter({"http": to_the_end(in_lanes(pages)), "websocket": sockets})
application = at_the_root(behind_proxies(router, settings.PROXY_COUNT))
