"""Inspect logs and backups are compressed with Zstandard, which zipfile has from Python 3.14 on."""

import sys

if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError, zipfile

__all__ = ["ZstdError", "zipfile"]
