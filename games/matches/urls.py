from django.urls import path

from games.matches import views

urlpatterns = [
    path("m/<str:match_id>/", views.match_page, name="match"),
    path("m/<str:match_id>/code.svg", views.match_code, name="match_code"),
]
