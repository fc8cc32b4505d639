from django.urls import include, path

from games.views.transfer import archives, exports, imports

# The server lets a large body through only to an address that ends in /import.
pages = [
    path("import", imports.upload, name="import-sheet"),
    path("import/<slug:upload_id>", imports.review, name="review-import"),
    path("imports/<id:import_id>/undo", imports.undo, name="undo-import"),
    path("export", exports.league_exports, name="league-exports"),
    path("export/standings", exports.standings, name="export-standings"),
    path("export/archive", archives.archive, name="export-archive"),
]

urlpatterns = [
    path("import", archives.restore, name="restore-league"),
    path("import/progress", imports.progress, name="import-progress"),
    path("leagues/<slug:league_id>/", include(pages)),
    path("games/<slug:session_id>/export", exports.game, name="export-game"),
]
