import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_remember_imports"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="played_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="plays_for",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="replanned",
            field=models.BooleanField(default=False),
        ),
    ]
