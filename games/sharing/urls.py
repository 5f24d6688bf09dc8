from django.urls import path

from games.sharing import views

urlpatterns = [
    path("pictures/<str:token>.png", views.picture, name="picture"),
    path("m/<slug:match_id>/replay/share/", views.share, name="share_position"),
    path("p/<slug:position_id>/", views.shared_position, name="shared_position"),
    path("p/<slug:position_id>/delete/", views.delete, name="delete_position"),
    path("p/<slug:position_id>/report/", views.report, name="report_position"),
]
