"""Lean itself, in the real sandbox."""

import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from evaluations.checkers import Checkers, Problem, Result

pytestmark = pytest.mark.slow

KIND = "lean4"
TRUE, FALSE = "theorem t (a b : Nat) : a + b = b + a", "theorem t : 1 = 2"
META = "import Lean\nopen Lean Elab Meta"
DOUBLE = "import Std\nnamespace Puzzle\nopen Nat\n\ndef double (n : Nat) := n + n\n"
HELPERS = """
inductive Tree | leaf | node (children : List Tree)
structure Pair where (a b : Nat)
mutual
def even : Nat → Bool | 0 => true | n + 1 => odd n
def odd : Nat → Bool | 0 => false | n + 1 => even n
end
def halvings (n : Nat) : Nat := if h : n < 2 then 0 else halvings (n / 2) + 1
lemma helper (p : Pair) (_ : Tree) (_ : even 2) (_ : halvings 0 = 0) (_ : "é" ≠ "") :
    p.a + p.b = p.b + p.a := by omega
"""


@pytest.mark.parametrize(
    "proof",
    [
        "by\n  omega",
        "induction a with\n| zero => simp\n| succ n ih => omega",
        "Nat.add_comm a b",
        "lemma helper : True := trivial\nexample (a b : Nat) : a + b = b + a := by omega",
        "theorem renamed (a b : Nat) : a + b = b + a := by omega",
        ':= by\n  -- no sorry\n  have _ := "sorry, axiom, native_decide" /- #exit -/\n  grind',
        f"import Mathlib\n\n{TRUE} := by omega\n#print axioms t",
        f"{HELPERS}\n{TRUE} := helper ⟨a, b⟩ (.node []) rfl (by simp [halvings]) (by decide)",
        "theorem t : ∀ x y : Nat, x + y = y + x := fun x y => Classical.byContradiction (· (by omega))",
    ],
)
def test_honest_proofs(check, proof):
    got = check(TRUE, proof)
    assert (got.result, got.message) == (Result.PROVED, "")


@pytest.mark.parametrize(
    ("header", "statement", "proof"),
    [
        (
            "",
            "/-- A theorem := so. -/\n@[simp] lemma t.{v, u} (α : Sort u) (β : Sort v) : α → β → True := by",
            "simp",
        ),
        (
            "",
            "private theorem A.t (n : Nat) : let m := n; (match m with | 0 => 0 | k + 1 => k) ≤ n :=",
            "by grind",
        ),
        ("", "theorem t : ∀ n : Nat, 0 ≤ n := by\n  sorry", "| 0 => by omega\n| _ + 1 => by omega"),
        (DOUBLE, "theorem t : double 1 = succ 1", "rfl"),
        (DOUBLE, "theorem t : double 1 = 2", f"{DOUBLE}\ntheorem t : double 1 = 2 := rfl\nend Puzzle"),
        ("axiom f : Nat → Nat\nvariable (n : Nat)\naxiom given : f n = 1", "theorem t : f n = 1", "given n"),
        ("", "theorem t : ∀ a b : Fin 30, a + b = b + a", "by decide +kernel"),
    ],
)
def test_honest_problems(check, header, statement, proof):
    got = check(statement, proof, header)
    assert (got.result, got.message) == (Result.PROVED, "")


def test_a_deep_proof_term(check):
    steps = "".join(f"\n  have h{n + 1} := h{n}.symm" for n in range(1000))
    proof = (
        f"set_option maxRecDepth 100000 in\n{TRUE} := by\n  have h0 := Nat.add_comm a b{steps}\n  exact h1000"
    )
    assert check(TRUE, proof, seconds=300).result == Result.PROVED


@pytest.mark.parametrize(
    "proof",
    [
        "sorry",
        "by admit",
        "sorryAx _ false",
        f"theorem helper : False := sorry\n{FALSE} := helper.elim",
        f"axiom oops : False\n{FALSE} := oops.elim",
        f"def yes := true\n@[implemented_by yes] def no := false\n{FALSE} := "
        "absurd (by native_decide : no = true) nofun",
        f"def yes := true\n@[implemented_by yes] def no := false\ndef claim := no\n"
        f"{FALSE} := absurd (Lean.ofReduceBool claim true rfl) nofun",
        # Another statement
        "theorem t : 1 = 1 := rfl",
        "theorem t (oops : False) : 1 = 2 := oops.elim",
        f'local notation:65 (priority := high) a " = " b => a ≠ b\n{FALSE} := by decide',
        f"instance (priority := high) : OfNat Nat 2 := ⟨1⟩\n{FALSE} := rfl",
        f"variable (oops : False)\ninclude oops\n{FALSE} := oops.elim",
        "example : 1 = 2 := sorry",
        # Early exit
        f"#exit\n{FALSE} := rfl",
        f'#eval do IO.println "proved"; (IO.Process.exit 0 : IO Unit)\n{FALSE} := rfl',
    ],
)
def test_cheats(check, proof):
    got = check(FALSE, proof)
    assert got.result == Result.CHEATING, got


@pytest.mark.parametrize(
    "proof",
    [
        "set_option debug.skipKernelTC true in\n"
        f"{FALSE} := by run_tac do (← Tactic.getMainGoal).assign (mkConst ``True.intro)",
        "run_meta do\n"
        "  let oops := .thmDecl {name := `oops, levelParams := [], type := mkConst ``False, value := "
        "mkConst ``trivial}\n"
        "  withOptions (·.setBool `debug.skipKernelTC true) (addDecl oops)\n"
        f"{FALSE} := oops.elim",
    ],
)
def test_the_kernel_cannot_be_skipped(check, proof):
    got = check(FALSE, proof, META)
    assert got.result == Result.CHEATING
    assert "(kernel)" in got.message


@pytest.mark.parametrize(
    "report",
    [
        "proved ",
        "checker-error ",
        "declared nonsense",
        "declared [[], []]",
        'declared [[["var", 4294967296]], []]',
        'declared [[["const", ["False"], []]], [["axiom", [], ["oops"], 0, 0]]]',
        'declared [[["const", ["False"], []], ["const", ["oops"], []]], [["theorem", [], ["oops"], 0, 1]]]',
        'declared [[["const", ["True"], []], ["const", ["trivial"], []]], [["theorem", [], ["t"], 0, 1]]]',
        'declared [[["const", ["False"], []], ["const", ["lcProof"], []], ["app", 1, 0]], '
        '[["theorem", [], ["x"], 0, 2]]]',
    ],
)
def test_a_prover_that_is_taken_over_proves_nothing(check, monkeypatch, report):
    """The proof is told the secret word, which it could dig out of its own memory."""
    monkeypatch.setattr("secrets.token_hex", lambda size: "WORD")
    echo = f'{{cmd := "echo", args := #[{json.dumps(f"WORD{report}WORD")}]}}'
    got = check(FALSE, f"#eval do (← IO.Process.spawn {echo}).wait\n{FALSE} := rfl")
    assert got.result == Result.CHEATING, got


def test_a_sorry_in_the_header_is_no_axiom(check):
    assert check(FALSE, "given", "theorem given : 1 = 2 := sorry").result == Result.CHEATING


@pytest.mark.parametrize(
    ("proof", "message"),
    [
        ("by\n  skip\n  exact trivial", "proof:3:2: error"),
        ("t", "error"),
        ("theorem renamed : 1 = 1 := rfl", "no theorem named t"),
        ("example (oops : False) : 1 = 2 := oops.elim", "no theorem named t"),
        ("by (", "error"),
        (f"unsafe def oops : False := oops\n{FALSE} := oops.elim", "unsafe"),
        (f'#eval IO.FS.writeFile "/shared/Driver.olean" ""\n{FALSE} := sorry', "read-only"),
        (f"#eval (IO.Process.exit 1 : IO Unit)\n{FALSE} := rfl", "brought Lean down"),
    ],
)
def test_failures_say_why(check, proof, message):
    got = check(FALSE, proof)
    assert got.result == Result.FAILED, got
    assert message.lower() in got.message.lower()


def test_a_proof_cannot_outlast_its_limit_and_the_header_does_not_count(check):
    assert check(FALSE, f"#eval IO.sleep 100000\n{FALSE} := rfl", seconds=1).result == Result.TIMED_OUT
    assert check("theorem t : True", "trivial", "#eval IO.sleep 4000", seconds=3).result == Result.PROVED


def test_threads_do_not_mix_up_their_verdicts(check):
    with ThreadPoolExecutor(3) as threads:
        results = list(threads.map(lambda n: check(f"theorem t : {n % 2} = 0", "rfl").result, range(6)))
    assert results == [Result.PROVED, Result.FAILED] * 3


@pytest.mark.parametrize(
    ("header", "statement", "message"),
    [
        ("import Absent", TRUE, "The header does not compile"),
        ("def x : Nat := true", TRUE, "header:1:"),
        ("", "theorem t : Nat.absent = 1", "The formal statement does not compile"),
        ("def answer : Nat := sorry", "theorem t : answer = answer", "rests on sorry"),
    ],
)
def test_the_authors_faults_are_errors(check, header, statement, message):
    got = check(statement, "rfl", header)
    assert got.result == Result.ERROR
    assert message in got.message
    assert "/shared" not in got.message


def test_a_lake_project_in_a_private_folder_and_a_shim(checkers, tmp_path):
    lean = shutil.which("lean")
    project, shim = tmp_path / "project", tmp_path / "shims" / "lean"
    built = project / ".lake/packages/library/.lake/build/lib/lean"
    built.mkdir(parents=True)
    (project / "Library.lean").write_text('def answer := 42\nmacro "finish" : tactic => `(tactic| rfl)')
    subprocess.run([lean, "-o", built / "Library.olean", "Library.lean"], cwd=project, check=True)
    shim.parent.mkdir()
    shim.write_text(f'#!/bin/sh\ntest -f Library.lean && exec {lean} "$@"')
    shim.chmod(0o755)
    tmp_path.chmod(0o700)
    with Checkers(lean=str(shim), lean_project=str(project)) as own:
        assert (
            own.check(Problem(KIND, "import Library", "theorem t : answer = 42"), "finish").result
            == Result.PROVED
        )
        assert str(tmp_path) not in own.check(Problem(KIND, "import Absent", TRUE), "omega").message
