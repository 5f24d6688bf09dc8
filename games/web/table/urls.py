from django.urls import path

from games.web.table import views

urlpatterns = [path("m/<str:match_id>/", views.match_page, name="match")]
