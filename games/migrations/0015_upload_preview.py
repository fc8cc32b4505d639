from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_finding_what_changed"),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="preview",
            field=models.TextField(blank=True),
        ),
    ]
