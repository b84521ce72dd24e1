import pytest

from evaluations.checkers import Checkers, Problem
from tests.programs import required

PROGRAMS = {"lean4": ("Lean 4", "lean"), "hol-light": ("HOL Light", "hol-light"), "coq": ("Coq", "coqtop")}


@pytest.fixture(scope="module")
def checkers(request):
    """For a module that names its `KIND`."""
    required("bubblewrap", "bwrap")
    required(*PROGRAMS[request.module.KIND])
    with Checkers() as checkers:
        yield checkers


@pytest.fixture
def check(request, checkers):
    def check(statement, proof, header="", seconds=60):
        return checkers.check(Problem(request.module.KIND, header, statement, seconds), proof)

    return check
