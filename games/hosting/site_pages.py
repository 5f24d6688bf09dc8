"""About, Privacy and Terms: the host's text, or else one to start from."""

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from games.hosting.models import SitePage
from games.notifications import inbox
from games.players import guests, strangers
from games.replays.models import UPLOAD_LIFE


def page_for(kind: str, language: str) -> SitePage:
    """What the host wrote holds for everyone, so any language of theirs goes before ours."""
    written = {page.language: page for page in SitePage.objects.filter(kind=kind).order_by("pk")}
    if written:
        return written.get(language) or next(iter(written.values()))
    return SitePage(kind=kind, language=language, text=starting_text(kind, language))


def starting_text(kind: str, language: str) -> str:
    facts = {
        "session_days": settings.SESSION_COOKIE_AGE // 86400,
        "inbox_days": inbox.KEPT_FOR.days,
        "upload_days": UPLOAD_LIFE.days,
        "guest_days": guests.KEPT_FOR.days,
        "provider": settings.OIDC_NAME,
        "by_invitation": strangers.are_kept_out(),
    }
    with translation.override(language):
        return render_to_string(f"hosting/{kind}.txt", facts).strip()
