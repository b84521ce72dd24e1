import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from problembook.errors import Refusal


def twice_at_once(fetch, change):
    """Two requests that have each read the object try the same change. Returns how many were refused."""
    barrier = threading.Barrier(2)

    def request(_):
        try:
            own = fetch()
            barrier.wait()
            change(own)
        except Refusal:
            return True
        finally:
            connection.close()
        return False

    with ThreadPoolExecutor(2) as pool:
        return sum(pool.map(request, range(2)))
