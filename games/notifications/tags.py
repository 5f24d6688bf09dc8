"""Template filters for notices."""

from django import template

from games.notifications import kinds

register = template.Library()
register.filter("title_of", kinds.title)
register.filter("url_of", kinds.url)
