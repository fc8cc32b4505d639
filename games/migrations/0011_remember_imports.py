"""Keep how each import was read, what it corrected, and exactly which players it brought."""

import django.db.models.deletion
from django.db import migrations, models


def list_newcomers(apps, schema_editor):
    def rows_of(name):
        return apps.get_model("games", name).objects.using(schema_editor.connection.alias)

    for source in rows_of("Import").all():
        brought = rows_of("Player").filter(
            league=source.league_id,
            pk__gt=source.players_before,
            seats__session__imported__source=source,
        )
        newcomers = sorted(set(brought.values_list("pk", flat=True)))
        rows_of("Import").filter(pk=source.pk).update(newcomers=newcomers)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0010_drop_paper_columns'),
    ]

    operations = [
        migrations.AddField(
            model_name='import',
            name='answers',
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name='import',
            name='names',
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name='import',
            name='newcomers',
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name='importedgame',
            name='dated',
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name='ImportedChange',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('fingerprint', models.CharField(max_length=64)),
                ('removed', models.JSONField(blank=True, default=list)),
                ('added', models.JSONField(blank=True, default=list)),
                ('session', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='imported_changes', to='games.session')),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='changes', to='games.import')),
            ],
        ),
        migrations.RunPython(list_newcomers, migrations.RunPython.noop),
        migrations.RemoveField(
            model_name='import',
            name='players_before',
        ),
    ]
