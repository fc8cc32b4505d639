from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.services.backups.checking import database_file
        from games.services.backups.in_use import mark_in_use

        if file := database_file():
            mark_in_use(file)
