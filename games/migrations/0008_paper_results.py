"""Make room for paper results and inserted events."""

from django.db import migrations, models

KINDS = ("hand", "penalty", "peek", "join", "leave", "rules", "reseat", "end", "paper")


class Migration(migrations.Migration):
    dependencies = [("games", "0007_session_rule_set")]

    operations = [
        migrations.RemoveConstraint(model_name="event", name="known_kind"),
        migrations.AddField(
            model_name="event",
            name="cause",
            field=models.CharField(
                blank=True,
                choices=[("stays_out", "Stays Out"), ("join", "Join")],
                default="",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="kind",
            field=models.CharField(choices=[(kind, kind) for kind in KINDS], max_length=10),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(condition=models.Q(kind__in=KINDS), name="known_kind"),
        ),
    ]
