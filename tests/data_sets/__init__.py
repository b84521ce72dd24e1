"""Small sites made by earlier releases, which every later one must open whole.

NAME.zip is a backup, NAME.sql a dump of a data folder's database, and NAME.json what its release read there.
A release adds its own with `python -m tests.data_sets NAME`, and never changes an earlier one.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
SECRET = "the secret of the data sets, which guards nothing"
PASSWORD = "the organiser's password"
