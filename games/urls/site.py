from django.urls import path

from games.views import founding, invitations, site, starting

urlpatterns = [
    path("", starting.home, name="home"),
    path("new", starting.start_first, name="start-first"),
    path("new-league", founding.new_league, name="new-league"),
    path("rules/<slug:preset>", starting.preset_rules, name="preset-rules"),
    path("join", invitations.paste_link, name="paste-link"),
    path("join/<str:key>", invitations.open_link, name="open-link"),
    path("healthz", site.healthz, name="healthz"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("service-worker.js", site.service_worker, name="service-worker"),
]
