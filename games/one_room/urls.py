from django.urls import path

from games.one_room import views

urlpatterns = [
    path("room/", views.new_table, name="one_room"),
    path("tv/", views.enter_code, name="tv"),
    path("m/<slug:match_id>/screen/", views.screen, name="screen"),
]
