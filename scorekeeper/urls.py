from django.urls import include, path

urlpatterns = [path("api/v1/", include("games.api.urls")), path("", include("games.urls"))]

handler400 = "games.views.common.error_pages.bad_request"
handler404 = "games.views.common.error_pages.not_found"
handler500 = "games.views.common.error_pages.server_error"
