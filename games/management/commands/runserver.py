from django.core.management import call_command
from django.core.management.commands.runserver import Command as Runserver


class Command(Runserver):
    """Django's development server, which also works on an empty data folder."""

    def check_migrations(self) -> None:
        call_command("migrate", interactive=False, verbosity=0)
