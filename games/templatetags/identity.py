"""Tags, not context, because the page for a crash is written with no request."""

from django import template

from accounts import identity
from accounts.models import Identity

register = template.Library()


@register.simple_tag(takes_context=True)
def site_name(context: template.Context) -> str:
    return str(_identity(context))


@register.simple_tag(takes_context=True)
def site_banner(context: template.Context) -> identity.Banner | None:
    return identity.banner_of(_identity(context))


def _identity(context: template.Context) -> Identity:
    return context.get("site_identity") or identity.last_known()
