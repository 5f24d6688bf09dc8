from django.urls import path, re_path

from games.ladders.views import ladder

urlpatterns = [
    path("ladders/<slug:game>/", ladder, name="ladder"),
    re_path(r"^ladders/(?P<game>\w+)/(?P<season>[0-9]{4}-Q[1-4])/$", ladder, name="season"),
]
