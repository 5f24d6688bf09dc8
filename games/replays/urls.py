from django.urls import path

from games.replays import views

urlpatterns = [
    path("archive/", views.archive, name="archive"),
    path("m/<slug:match_id>/replay/", views.match_replay, name="replay"),
    path("m/<slug:match_id>/replay/record/", views.download),
    path("m/<slug:match_id>/replay/play-on/", views.play_on_from_match),
    path("records/", views.upload, name="upload"),
    path("records/schema.json", views.schema, name="record_schema"),
    path("records/<slug:upload_id>/", views.uploaded, name="uploaded"),
    path("records/<slug:upload_id>/record/", views.download_upload),
    path("records/<slug:upload_id>/play-on/", views.play_on_from_upload),
]
