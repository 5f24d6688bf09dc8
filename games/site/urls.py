from django.urls import path

from games.site import views

urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker),
    path("favicon.ico", views.favicon),
]
