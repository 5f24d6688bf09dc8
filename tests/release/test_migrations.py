"""A new site takes one squashed migration where an older site takes the steps that it replaces.

`test_upgrade_from_1_0.py` compares the tables that the two ways make in a real database.
"""

from django.db.migrations.loader import MigrationLoader


def models_after(loader, migration):
    models = loader.project_state(migration).models
    return {name: model for (app, name), model in models.items() if app == migration[0]}


def test_a_squashed_migration_describes_the_same_models_as_its_steps():
    squashed, stepwise = MigrationLoader(None), MigrationLoader(None, replace_migrations=False)
    assert squashed.replacements
    for key, migration in squashed.replacements.items():
        assert models_after(squashed, key) == models_after(stepwise, migration.replaces[-1])
