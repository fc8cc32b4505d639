from django.urls import include, path

urlpatterns = [path("api/v1/", include("games.api.urls")), path("", include("games.urls"))]

handler400 = "games.views.errors.bad_request"
handler404 = "games.views.errors.not_found"
handler500 = "games.views.errors.server_error"
