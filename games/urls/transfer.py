from django.urls import include, path

from games.views import archives, exports, importing

# The server lets a large body through only to an address that ends in /import.
pages = [
    path("import", importing.upload, name="import-sheet"),
    path("import/<slug:upload_id>", importing.review, name="review-import"),
    path("imports/<id:import_id>/undo", importing.undo, name="undo-import"),
    path("export", exports.league_exports, name="league-exports"),
    path("export/standings", exports.standings, name="export-standings"),
    path("export/archive", archives.archive, name="export-archive"),
]

urlpatterns = [
    path("import", archives.restore, name="restore-league"),
    path("import/progress", importing.progress, name="import-progress"),
    path("leagues/<slug:league_id>/", include(pages)),
    path("games/<slug:session_id>/export", exports.game, name="export-game"),
]
