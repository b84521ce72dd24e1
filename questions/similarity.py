"""Finds near-duplicate statements, in time linear in their number. Plain Python.

Two statements are alike by the share of word trigrams that they have in common. A MinHash sketch picks
the few candidates that are worth comparing exactly.
"""

import hashlib
import re
import struct
from collections import Counter, defaultdict
from collections.abc import Iterable

from questions.formal_statements import SYSTEMS, normal_form

ALIKE = 0.7
BANDS = 24  # Of two hashes each: at ALIKE, two statements share a band 999 times in 1,000.
CANDIDATES = 3
BUCKET_SIZE = 30  # A band that many statements share comes from boilerplate, and says little.

_HASHES = struct.Struct(f"<{2 * BANDS}H")
_BANDS = struct.Struct(f"<{BANDS}I")


def gist_of(kind: str, statement: str) -> str:
    """One symbol makes another formal theorem. Its gist is one word, so it matches wholly or not at all."""
    if kind not in SYSTEMS or not statement:
        return statement
    return hashlib.sha256(f"{kind} {normal_form(kind, statement)}".encode()).hexdigest()


def trigrams(statement: str) -> set[str]:
    words = re.findall(r"[^\W_]+", statement.casefold())
    return {" ".join(words[i : i + 3]) for i in range(max(len(words) - 2, 1))} if words else set()


def likeness(first: str, second: str) -> float:
    ours, theirs = trigrams(first), trigrams(second)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours and theirs else 0


def sketch(statement: str) -> bytes:
    hashes = [
        _HASHES.unpack(hashlib.shake_128(each.encode()).digest(_HASHES.size)) for each in trigrams(statement)
    ]
    return _HASHES.pack(*map(min, zip(*hashes, strict=True))) if hashes else b""


def _bands(sketched: bytes) -> Iterable[tuple[int, int]]:
    return enumerate(_BANDS.unpack(sketched)) if sketched else ()


class SketchIndex:
    def __init__(self, sketches: Iterable[tuple[int, bytes]], sought: Iterable[bytes]) -> None:
        """Only what shares a band with a sought sketch is indexed, so looking for one is quick."""
        self._buckets: dict[tuple[int, int], list[int]] = defaultdict(list)
        wanted = {band for sketched in sought for band in _bands(sketched)}
        for key, sketched in sketches:
            for band in wanted.intersection(_bands(sketched)):
                if len(bucket := self._buckets[band]) < BUCKET_SIZE:
                    bucket.append(key)

    def candidates(self, key: int, sketched: bytes) -> list[int]:
        shared = Counter(
            other for band in _bands(sketched) for other in self._buckets.get(band, ()) if other != key
        )
        return [other for other, _ in shared.most_common(CANDIDATES)]
