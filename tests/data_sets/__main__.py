import argparse
import json
import os
import sqlite3
import sys
from contextlib import closing
from importlib import import_module

import django
from django.apps import apps
from django.conf import global_settings, settings
from django.core.management import call_command

from tests.data_sets import FOLDER, SECRET


def main():
    parser = argparse.ArgumentParser(description="Add a data set made by this code.")
    parser.add_argument("name", help="the release's version")
    parser.add_argument("--sql", action="store_true", help="dump the database, for code with no backups")
    arguments = parser.parse_args()
    if (FOLDER / f"{arguments.name}.json").exists():
        sys.exit(f"There is a data set {arguments.name} already.")

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # A throwaway data folder.
    settings.SECRET_KEY, settings.PASSWORD_HASHERS = SECRET, global_settings.PASSWORD_HASHERS
    django.setup()
    call_command("migrate", verbosity=0)
    import_module("tests.data_sets.furnishing").furnish()

    facts = import_module("tests.data_sets.facts").read_facts()
    if arguments.sql:
        with closing(sqlite3.connect(settings.DATA / "problembook.sqlite3")) as database:
            (FOLDER / f"{arguments.name}.sql").write_text("\n".join([*database.iterdump(), ""]))
    else:
        call_command("backup", FOLDER / f"{arguments.name}.zip")
    (FOLDER / f"{arguments.name}.json").write_text(json.dumps(facts, indent=1) + "\n")
    models = apps.get_models(include_auto_created=True)
    if empty := [model._meta.db_table for model in models if not model._base_manager.exists()]:
        print(f"furnishing.py leaves these tables empty: {', '.join(empty)}", file=sys.stderr)


main()
