"""The staff's pages for the site itself."""

from games.hosting.admin import own_site

__all__ = ["own_site"]
