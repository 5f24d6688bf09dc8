"""The tags that any page may use."""

from datetime import datetime
from functools import lru_cache

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.translation import get_language, gettext

from accounts import identity
from accounts.models import Identity, User
from games.bots import LEVELS
from games.matches.models import Seat
from games.players import strangers
from games.site import figures, modules
from games.site.cards import face_of

register = template.Library()
register.simple_tag(modules.module)
register.filter("percent", figures.percent)
register.filter("turn_limit", figures.turn_limit)
register.filter("clock_of", figures.clock_of)


@register.simple_tag
def card(code: str, *, decorative: bool = False, top_card: str = "2o") -> str:
    face = face_of(code, get_language(), top_card)
    return format_html(
        '<svg class="playing-card" viewBox="0 0 200 {}" {}><use href="{}#{}"/></svg>',
        face.height,
        format_html('aria-hidden="{}"', "true")
        if decorative
        else format_html('role="img" aria-label="{}"', face.name),
        static(f"games/decks/{face.deck}.svg"),
        face.symbol,
    )


@register.simple_tag
def local_time(moment: datetime, *, relative: bool = False, zone: bool = False) -> str:
    local = timezone.localtime(moment)
    text = formats.date_format(local, "DATETIME_FORMAT")
    return format_html(
        '<time datetime="{}" data-local="{}">{}</time>',
        moment.isoformat(),
        "relative" if relative else "zoned" if zone else "exact",
        f"{text} {local.tzname()}" if zone else text,
    )


@register.simple_tag(takes_context=True)
def player_name(context: template.Context, who: User | Seat, *, link: bool = True) -> str:
    if isinstance(who, Seat):
        if who.companion or who.named_after:  # no profile goes with that name
            return format_html('<span class="player-name">{}</span>', who.local_name)
        if who.user is None:
            return format_html(
                '<span><span class="player-name">{}</span>&nbsp;'
                '<span class="badge">{}</span></span>',
                who.local_name,
                gettext(LEVELS[who.bot]),
            )
        who = who.user
    if who.deleted_at:
        return format_html('<span class="muted">{}</span>', who.local_name)
    badge = gettext("bot") if who.is_bot else gettext("guest") if who.is_guest else ""
    viewer = getattr(getattr(context, "request", None), "user", None)
    if link and not strangers.is_outsider(viewer):
        name = _link_to_profile(who.username)
    else:
        name = format_html('<span class="player-name">{}</span>', who.username)
    return format_html('{}&nbsp;<span class="badge">{}</span>', name, badge) if badge else name


@lru_cache(maxsize=4096)
def _link_to_profile(name: str) -> str:
    return format_html(
        '<a class="player-name" href="{}">{}</a>', reverse("player", args=[name]), name
    )


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, name: str, label: str, *args: str) -> str:
    """Gives a link to a named page, marked when it is the page being shown."""
    address = reverse(name, args=args)
    return _link(address, label, current=address == getattr(context.get("request"), "path", None))


@register.simple_tag(takes_context=True)
def section_link(
    context: template.Context, name: str, label: str, *args: str, beneath: str = ""
) -> str:
    """Gives a link to a named page, marked on the pages under its address or those of `beneath`."""
    address, shown = reverse(name, args=args), getattr(context.get("request"), "path", "")
    return _link(address, label, current=shown.startswith((address, *beneath.split())))


def _link(address: str, label: str, *, current: bool) -> str:
    if current:
        return format_html('<a href="{}" aria-current="page">{}</a>', address, label)
    return format_html('<a href="{}">{}</a>', address, label)


@register.simple_tag(takes_context=True)
def entrance_url(context: template.Context, name: str, fragment: str = "") -> str:
    """Gives the address of the sign-in or sign-up page, with a way back to where the visitor is."""
    request = context.get("request")
    if request is None or request.resolver_match is None or request.path == reverse("home"):
        return reverse(name)
    if request.path.startswith("/accounts/"):
        back = request.POST.get("next") or request.GET.get("next")
    else:
        # The address that a form was sent to may have no page.
        back = request.get_full_path() if request.method == "GET" else None
    return reverse(name, query={"next": back + fragment} if back else None)


@register.simple_tag(takes_context=True)
def site_name(context: template.Context) -> str:
    return str(_identity(context))


@register.simple_tag(takes_context=True)
def site_banner(context: template.Context) -> identity.Banner | None:
    return identity.banner_of(_identity(context))


def _identity(context: template.Context) -> Identity:
    return context.get("site_identity") or identity.last_known()
