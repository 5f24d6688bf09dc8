from django.urls import path

from games.puzzles import views

urlpatterns = [
    path("puzzles/", views.next_puzzle, name="puzzles"),
    path("puzzles/<slug:puzzle_id>/", views.puzzle_page, name="puzzle"),
]
