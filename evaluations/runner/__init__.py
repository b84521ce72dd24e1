"""Sends calls. See docs/architecture.md.

The dispatcher reserves money for queued calls and publishes their ids (`dispatch`). A Celery task claims
one (`claims`), sends it (`tasks`) and saves what came back (`outcomes`). `leases` recovers from workers
that died, and `worker` runs all of this in one process.
"""
