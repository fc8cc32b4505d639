from django.urls import path

from games.views import founding, invitations, jobs, site, starting

urlpatterns = [
    path("", starting.home, name="home"),
    path("new", starting.start_first, name="start-first"),
    path("new-league", founding.new_league, name="new-league"),
    path("rules/<slug:preset>", starting.preset_rules, name="preset-rules"),
    path("join", invitations.paste_link, name="paste-link"),
    path("join/<str:key>", invitations.open_link, name="open-link"),
    path("jobs/<slug:job_id>", jobs.page, name="job"),
    path("jobs/<slug:job_id>/file", jobs.file, name="job-file"),
    path("healthz", site.healthz, name="healthz"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("service-worker.js", site.service_worker, name="service-worker"),
]
