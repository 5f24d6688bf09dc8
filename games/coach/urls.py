from django.urls import path

from games.coach import views

urlpatterns = [path("lesson/", views.first_lesson, name="lesson")]
