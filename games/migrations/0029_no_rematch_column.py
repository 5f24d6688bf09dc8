from django.db import migrations


# Apart from the step before it, since PostgreSQL alters no table whose rows have just changed.
class Migration(migrations.Migration):
    dependencies = [("games", "0028_rematches_become_series")]

    operations = [migrations.RemoveField(model_name="match", name="rematch")]
