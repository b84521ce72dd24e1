import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext


@pytest.mark.parametrize("who", [pytest.param("author", marks=pytest.mark.slow), "organiser"])
def test_no_pages_query_count_grows_with_the_data(workshop, furnished, browse, who):
    client = browse(getattr(workshop, who))
    urls = [url for address, own in furnished.urls().items() if "GET" in address.methods for url in own]
    urls = [url for url in urls if "schema" not in url and "/figures/" not in url]

    def query_counts():
        counts = {}
        for url in urls:
            with CaptureQueriesContext(connection) as queries:
                client.get(url)
            counts[url] = len(queries)
        return counts

    furnished.grow()
    query_counts()  # What a release shows is worked out once.
    few = query_counts()
    for _ in range(3):
        furnished.grow()
    assert query_counts() == few
