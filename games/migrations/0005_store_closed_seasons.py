"""Store the tables of the seasons that are already closed, as they have been shown until now."""

from django.db import migrations

from games.queries.league.release_1_seasons import closed_rows


def store_tables(apps, schema_editor):
    def rows_of(name):
        return apps.get_model("games", name).objects.using(schema_editor.connection.alias)

    for season in rows_of("Season").exclude(closed=None):
        closing = rows_of("Closing").create(
            season=season,
            first=season.first,
            last=min(season.last, season.closed),
            score=season.score,
            minimum_games=season.minimum_games,
        )
        rows = rows_of("ClosedRow")
        rows.bulk_create(
            rows.model(closing=closing, **row) for row in closed_rows(season, rows_of("Result"))
        )


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0004_stored_season_tables'),
    ]

    operations = [
        migrations.RunPython(store_tables, migrations.RunPython.noop),
    ]
