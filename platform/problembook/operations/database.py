"""What SQLite and PostgreSQL each need to be reached, read at one moment, and rebuilt."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from problembook.errors import Refusal

CONNECT_SECONDS = 3
QUICKLY_REWRITTEN_BYTES = 64 * 2**20  # Every writer waits meanwhile.
_SCHEMA_LOCK = int.from_bytes(b"problem")


class DatabaseUnreachable(Refusal):
    pass


def is_embedded() -> bool:
    return connection.vendor == "sqlite"


def require_reachable() -> None:
    """The pool would wait half a minute, and then not say why."""
    if is_embedded():
        return
    import psycopg

    try:
        psycopg.connect(**{"connect_timeout": CONNECT_SECONDS, **connection.get_connection_params()}).close()
    except psycopg.OperationalError as error:
        raise DatabaseUnreachable(f"PostgreSQL cannot be reached: {str(error).splitlines()[0]}") from None


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read within sees the same moment, and no writer waits for it."""
    if is_embedded():
        connection.ensure_connection()
        options = vars(connections[DEFAULT_DB_ALIAS])
        usual, options["transaction_mode"] = options["transaction_mode"], "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            options["transaction_mode"] = usual
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


@contextmanager
def rebuilding() -> Iterator[None]:
    """One transaction for tables and rows alike, in which rows may come before those they refer to."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        if not is_embedded():
            with connection.cursor() as cursor:  # Processes on other machines share no lock file.
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_SCHEMA_LOCK])
        yield


def erase_traces(*, at_any_size: bool = False) -> None:
    """Of what was deleted from SQLite. Call it outside a transaction.

    Even with secure_delete, a page keeps scraps of rows that moved out of it, and the log keeps whole pages.
    """
    if not is_embedded():
        return
    path = Path(connection.settings_dict["NAME"])
    if at_any_size or path.stat().st_size <= QUICKLY_REWRITTEN_BYTES:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
    # Writers wait while this waits for readers, so it has a connection of its own that soon gives up.
    with closing(sqlite3.connect(path, timeout=1)) as impatient:
        impatient.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def other_processes() -> list[str]:
    """The site's commands that are connected to PostgreSQL, from whichever machine."""
    if is_embedded():
        return []
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT DISTINCT application_name FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name LIKE 'problembook %' "
            "AND application_name <> current_setting('application_name')"
        )
        return sorted(name for (name,) in cursor.fetchall())
