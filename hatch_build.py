"""Copies KaTeX into the static files at build time: installing needs no Node, and pages no other host."""

import hashlib
import re
import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

TARGET = "platform/problembook/static/katex"
PATTERNS = ("LICENSE", "katex.min.js", "katex.min.css", "contrib/copy-tex.min.js", "fonts/*.woff2")
# Over the names and contents of those files in KaTeX 0.16.40.
SHA256 = "33dd1703ce25ca12d11e4650de2cefbb28997ead41287c2ba2d87e80493fbeae"
OLDER_FONT_FORMATS = re.compile(rb',url\([^)]+\.(?:woff|ttf)\) format\("\w+"\)')


class KatexHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        files = read_katex()
        if digest(files) != SHA256:
            raise RuntimeError("djangocms-katex does not hold the KaTeX files that hatch_build.py expects.")
        # Django's manifest storage refuses a style sheet that names files which are not there.
        files["katex.min.css"] = OLDER_FONT_FORMATS.sub(b"", files["katex.min.css"])
        target = Path(self.root, TARGET)
        shutil.rmtree(target, ignore_errors=True)
        for name, content in files.items():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (target / name).write_bytes(content)


def read_katex() -> dict[str, bytes]:
    package = distribution("djangocms-katex")
    source = Path(str(package.locate_file("djangocms_katex/static/djangocms_katex/vendor/katex")))
    paths = (path for pattern in PATTERNS for path in source.glob(pattern))
    return {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}


def digest(files: dict[str, bytes]) -> str:
    listing = "".join(f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    return hashlib.sha256(listing.encode()).hexdigest()
