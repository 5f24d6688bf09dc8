from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext

from accounts.requests import SignedInRequest
from games.lobby import rule_sets
from games.web.social.actions import action


@action(then="new_table")
def delete(request: SignedInRequest, rule_set_id: int) -> HttpResponse:
    deleted = rule_sets.delete(request.user, rule_set_id)
    messages.success(request, gettext("“%(name)s” is deleted.") % {"name": deleted.name})
    return redirect(reverse("new_table", query={"game": deleted.game}))
