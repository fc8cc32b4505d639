# Apart from the conversion, since PostgreSQL cannot change a table's rows and columns at once.

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0009_convert_paper_results")]

    operations = [
        migrations.RemoveField(model_name="table", name="paper_hands"),
        migrations.RemoveField(model_name="table", name="paper_line"),
    ]
