"""The site's own settings, on throwaway data. DATABASE_URL and REDIS_URL apply if they are set."""

import atexit
import gc
import os
import shutil
import tempfile
from urllib.parse import urlsplit

gc.set_threshold(100_000, 5, 5)  # Python's own makes the tests a fifth slower

for _name in [name for name in os.environ if name.startswith(("TAPETE_", "EMAIL_URL"))]:
    del os.environ[_name]

_data_dir = tempfile.mkdtemp(prefix="tapete-test-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ["TAPETE_DATA_DIR"] = _data_dir

if os.environ.get("REDIS_URL"):
    # Tests empty the cache, so each xdist worker has a Redis database of its own, and never 0.
    _number = 1 + int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    os.environ["REDIS_URL"] = (
        urlsplit(os.environ["REDIS_URL"])._replace(path=f"/{_number}").geturl()
    )

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # the real one takes 0.4 s
WHITENOISE_AUTOREFRESH = True  # or each test client would first list every static file
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in use: threads cannot share an in-memory database in WAL mode.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}
