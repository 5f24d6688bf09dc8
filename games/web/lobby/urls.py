from django.urls import path

from games.web.lobby import installing, opening, rule_sets, views

urlpatterns = [
    path("", views.home, name="home"),
    path("lobby/", views.lobby, name="lobby"),
    path("new/", opening.new_table, name="new_table"),
    path("rule-sets/<int:rule_set_id>/", rule_sets.edit, name="edit_rule_set"),
    path("rule-sets/<int:rule_set_id>/delete/", rule_sets.delete, name="delete_rule_set"),
    path("play/<slug:game>/", opening.play_bots, name="play_bots"),
    path("matches/mine/", views.my_matches, name="my_matches"),
    path("matches/next/", views.next_match, name="next_match"),
    path("rules/<slug:game>/", views.rules, name="rules"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker),
    path("favicon.ico", installing.favicon),
]
