import pytest


@pytest.mark.slow
def test_postgresql_compiles_no_query(new_site):
    """With its default, the audit log takes seconds to open."""
    show = "from django.db import connection; print(connection.cursor().execute('SHOW jit').fetchone()[0])"
    assert new_site("postgresql").python(show).stdout.strip() == "off"
