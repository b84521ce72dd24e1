"""Compiles LaTeX, and fails at its first error."""

import os
import subprocess

from tests.programs import required


def compiled(tex, folder):
    """The log."""
    (folder / "paper.tex").write_text(tex, encoding="ascii")
    command = [
        required("pdflatex", "pdflatex"),
        "-interaction=nonstopmode",
        "-halt-on-error",
        "-no-shell-escape",
    ]
    # Fonts that it draws on demand stay in the folder.
    environment = os.environ | {"TEXMFVAR": str(folder / "fonts")}
    run = subprocess.run(
        [*command, "paper.tex"], cwd=folder, env=environment, capture_output=True, timeout=200
    )
    log = (folder / "paper.log").read_text(encoding="latin-1")
    assert run.returncode == 0, log[-2000:]
    return log


def compiled_with(preamble, body, folder, document_class="article"):
    lines = [rf"\documentclass{{{document_class}}}", preamble, r"\begin{document}", body, r"\end{document}"]
    return compiled("\n".join(lines), folder)
