"""LaTeX for pdflatex, made from rendered markup or plain text. See docs/formats.md.

Nothing that an author typed is copied into it. Text is escaped (`characters`), formulas are written afresh
from a list of commands (`vocabulary`, `formulas`, `displays`), and the HTML gives the layout (`layout`).
"""
