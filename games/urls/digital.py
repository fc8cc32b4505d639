from django.urls import include, path

from games.views.digital import hands, lobby, playing, setting_up

pages = [
    path("moves", playing.move, name="play-move"),
    path("bots", playing.bots, name="play-bots"),
    path("next", playing.next_hand, name="play-next"),
    path("on", playing.resume, name="play-on"),
    path("rematch", setting_up.rematch, name="play-rematch"),
    path("rated", lobby.rate, name="play-rated"),
    path("seats", lobby.seats, name="play-seats"),
    path("seats/new", lobby.add, name="play-add-seat"),
    path("seats/<id:number>/claim", lobby.claim, name="play-claim"),
    path("seats/<id:number>/free", lobby.free, name="play-free"),
    path("hands", hands.hands, name="play-hands"),
    path("hands/<id:deal_id>", hands.step_through, name="play-hand"),
]

urlpatterns = [
    path("play", setting_up.set_up_first, name="play-first"),
    path("leagues/<slug:league_id>/play", setting_up.set_up, name="play-new"),
    path("games/<slug:session_id>/play", playing.play, name="play"),
    path("games/<slug:session_id>/play/", include(pages)),
]
