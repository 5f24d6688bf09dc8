from django.urls import path

from games.web.records import finding, my_data, replays

urlpatterns = [
    path("archive/", finding.archive, name="archive"),
    path("watch/", finding.watch, name="watch"),
    path("m/<slug:match_id>/replay/", replays.replay, name="replay"),
    path("m/<slug:match_id>/replay/record/", replays.download, name="download_record"),
    path("m/<slug:match_id>/replay/play-on/", replays.play_on_from_match, name="play_on"),
    path("records/", replays.upload, name="upload"),
    path("records/schema.json", replays.schema, name="record_schema"),
    path("records/<slug:upload_id>/", replays.uploaded, name="uploaded"),
    path("records/<slug:upload_id>/record/", replays.download_upload),
    path("records/<slug:upload_id>/play-on/", replays.play_on_from_upload),
    path("settings/data/", my_data.my_data, name="my_data"),
    path("settings/data/matches.jsonl", my_data.my_records, name="my_records"),
    path("settings/data/everything.zip", my_data.everything, name="all_my_data"),
    path("settings/data/delete/", my_data.deletion, name="delete_account"),
]
