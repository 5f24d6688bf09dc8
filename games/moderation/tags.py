from django import template

from accounts.models import User
from games.moderation.models import Report
from games.moderation.reports import reports_for

register = template.Library()


@register.simple_tag
def open_reports_for(member: User) -> int:
    return reports_for(member).filter(outcome=Report.Outcome.OPEN).count()
