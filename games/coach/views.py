from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.coach import lesson


@require_safe
def first_lesson(request: HttpRequest) -> HttpResponse:
    return render(request, "coach/lesson.html", {"steps": lesson.for_the_page()})
