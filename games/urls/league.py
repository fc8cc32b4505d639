from django.urls import include, path

from games.views import invitations, league, starting

pages = [
    path("stream", league.stream, name="league-stream"),
    path("name", league.name, name="name-league"),
    path("new", starting.start_game, name="start-game"),
    path("invite", invitations.league_invite, name="league-invite"),
    path("links/<id:link_id>/replace", invitations.replace, name="replace-link"),
]

urlpatterns = [
    path("leagues/<slug:league_id>", league.home, name="league"),
    path("leagues/<slug:league_id>/", include(pages)),
]
