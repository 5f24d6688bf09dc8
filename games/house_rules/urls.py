from django.urls import path

from games.house_rules import views

urlpatterns = [
    path("rules/<slug:game>/", views.rules, name="rules"),
    path("rule-sets/<int:rule_set_id>/", views.edit_rule_set, name="edit_rule_set"),
    path("rule-sets/<int:rule_set_id>/delete/", views.delete_rule_set, name="delete_rule_set"),
]
