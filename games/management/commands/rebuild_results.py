from typing import Any

from django.core.management.base import BaseCommand

from games.models import League
from games.services.game.results import rebuild_results


class Command(BaseCommand):
    help = "Derive every league's stored results again from its games."

    def handle(self, *args: Any, **options: Any) -> None:
        for league in League.objects.all():
            rebuild_results(league)
            self.stdout.write(f"Rebuilt {league}.")
