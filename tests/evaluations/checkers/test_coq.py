"""Coq itself, in the real sandbox."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from evaluations import sandbox
from evaluations.checkers import Result
from evaluations.checkers.coq import Coq

pytestmark = pytest.mark.slow

KIND = "coq"
TRUE, FALSE = "Theorem t (n : nat) : n + 0 = n.", "Theorem t : 1 = 2."
STEPS = "induction n as [|n IH].\n- reflexivity.\n- simpl. rewrite IH. reflexivity."
LOOP = "Fixpoint loop (n : nat) : False := loop n."
CONCLUDE = f"{FALSE} destruct (loop 0). Qed."
INLINED = f"""Module Type S. Parameter Inline oops : nat -> False. End S.
Module F (M : S). Definition no := M.oops 0. End F.
Module A. Unset Guard Checking. Definition oops := fix loop (n : nat) : False := loop n. End A.
Module B := F A. {FALSE} destruct B.no. Qed."""
# To anything but Coq, the rest is a comment.
HIDDEN = f'{FALSE} Abort. Notation "x +(* y" := (x + y) (at level 50). Check 1 +(* 2. {INLINED} (* *)'
DOUBLE = "Require Import Lia.\nInductive tree := leaf | node (l r : tree).\nDefinition double n := n + n."


@pytest.mark.parametrize(
    "proof",
    [
        STEPS,
        f"Proof.\n{STEPS}\nQed.",
        f"Proof.\n{STEPS}",
        f"{STEPS}\nDefined. (* done *)",
        f"{TRUE}\nProof.\n{STEPS}\nQed.",
        f"Lemma helper n : n + 0 = n. {STEPS} Qed.\n{TRUE} apply helper.",
        "Require Import Lia.\nProof. lia. Qed.",
        "From Coq Require Import Arith.\nring.",
        f'(* Admitted. Axiom. Unset Guard Checking. *) idtac "admit, bypass_check". {STEPS}',
        "Require Import Lia.\nlia (* no full stop *)",
        "Proof. auto. Qed",
        "Lemma helper : True. easy. Qed. Theorem renamed n : n + 0 = n. auto. Qed.",
        "Goal forall n, n + 0 = n. auto. Qed.",
        "Proof (eq_sym (plus_n_O n)).",
        "Theorem t : forall m, m + 0 = m. auto. Qed.",
        f"Axiom unused : False.\n{TRUE} auto. Qed.",
    ],
)
def test_honest_proofs(check, proof):
    got = check(TRUE, proof)
    assert (got.result, got.message) == (Result.PROVED, "")


@pytest.mark.parametrize(
    ("header", "statement", "proof"),
    [
        ("", "(** Doc. *) Lemma t' {A : Type} (x : A) : x = x", "reflexivity."),
        ("", f"{TRUE}\nProof.\nAdmitted.", STEPS),
        ("", "Polymorphic Theorem t@{u} (A : Type@{u}) : A -> A.", "auto."),
        ("Require Import ZArith Lia. Open Scope Z_scope.", "Theorem t x : x - 1 < x.", "lia."),
        (DOUBLE, "Theorem t n : double n = 2 * n.", "unfold double. lia."),
        (DOUBLE, "Theorem t : leaf = leaf.", f"{DOUBLE}\n\nTheorem t : leaf = leaf.\nProof. easy. Qed."),
        ("Parameter f : nat -> nat. Axiom given : f 0 = 1.", "Theorem t : f 0 = 1.", "exact given."),
        ("From Coq Require Import ssreflect.", "Theorem t (P : Prop) : P -> P /\\ P.", "by move=> p; split."),
        ("From Ltac2 Require Import Ltac2.", "Theorem t : True /\\ True.", "split. { exact I. } exact I."),
        ("Set Implicit Arguments.", "Theorem t A (x : A) : x = x.", "Proof with auto. intros... Qed."),
        ("Axiom given : False.", FALSE, "destruct given."),
        ("Require Import Classical.", "Theorem t (P : Prop) : P \\/ ~ P.", "apply classic."),
        ("Require Import Reals Lra. Open Scope R_scope.", "Theorem t (x : R) : x < x + 1.", "lra."),
    ],
)
def test_honest_problems(check, header, statement, proof):
    got = check(statement, proof, header)
    assert (got.result, got.message) == (Result.PROVED, "")


@pytest.mark.parametrize(
    "proof",
    [
        "Admitted.",
        "admit.",
        "Proof. give_up. Qed.",
        f"Lemma helper : False. Admitted. {FALSE} destruct helper. Qed.",
        f"Axiom oops : False. {FALSE} destruct oops. Qed.",
        f"Context (oops : False). {FALSE} destruct oops. Qed.",
        "Module Classical_Prop. Axiom classic : False. End Classical_Prop. "
        f"{FALSE} destruct Classical_Prop.classic.",
        f"Require Import Coq.Compat.AdmitAxiom. {FALSE} destruct proof_admitted. Qed.",
        f"Module Type S. Axiom oops : False. End S. Declare Module M : S. {FALSE} destruct M.oops. Qed.",
        "Module Type S. Axiom oops : False. End S. Module M : S. Axiom oops : False. End M. "
        f"{FALSE} destruct M.oops.",
        "Global Set Printing Depth 1. Global Set Printing Width 1. Axiom oops : False. "
        f"{FALSE} destruct oops.",
        "Theorem renamed : 1 = 2. Admitted.",
        # The trusted copy of the statement, found without knowing its module's name
        f"""From Ltac2 Require Import Ltac2.
        {FALSE} Control.refine (fun () => Env.instantiate (List.hd (Env.expand [@t]))). Qed.""",
        # Another statement
        "Theorem t : 1 = 1. reflexivity. Qed.",
        "Abort. Definition t := I. Goal True. trivial. Qed.",
        f'Notation "x = y" := (x <> y) : type_scope. {FALSE} discriminate. Qed.',
        f"Section S. Hypothesis oops : False. {FALSE} destruct oops. Qed. End S.",
        # The kernel's checks
        f"Unset Guard Checking. {LOOP} Set Guard Checking. {CONCLUDE}",
        f"#[bypass_check(guard)] {LOOP} {CONCLUDE}",
        f"Unset Positivity Checking. Inductive bad := wrap (f : bad -> False). {FALSE} Admitted.",
        f"Global Unset (* so *) Universe\nChecking. {FALSE} Admitted.",
        INLINED,
        # Forged output
        f'{FALSE} idtac "Closed under the global context". Admitted. Print Assumptions I.',
    ],
)
def test_cheats(check, proof):
    got = check(FALSE, proof)
    assert got.result == Result.CHEATING, got


def test_a_definition_of_the_header_cannot_be_replaced(check):
    proof = "Definition claim := True. Theorem t : claim. exact I. Qed."
    assert check("Theorem t : claim.", proof, "Definition claim := False.").result == Result.CHEATING


def test_an_axiom_cannot_hide_among_those_of_the_header(check):
    proof = f"Axiom m : False. {FALSE} destruct a, z, m. Qed."
    got = check(FALSE, proof, "Axiom a : True. Axiom z : True.")
    assert (got.result, got.message.splitlines()[1]) == (Result.CHEATING, "m : False")


def test_only_the_header_may_bring_axioms(check):
    got = check("Theorem t (P : Prop) : P \\/ ~ P.", "Require Import Classical. apply classic.")
    assert got.result == Result.CHEATING
    assert "classic" in got.message


@pytest.mark.parametrize(
    ("proof", "message"),
    [
        ("intros. simpl.\n- reflexivity. (* so *)", "In: - reflexivity.\nError: Unable to unify"),
        ("idtac.", "incomplete proof"),
        ("Theorem renamed : 1 = 1. easy. Qed.", "no theorem named t"),
        ("Goal True. easy. Qed.", "no theorem named t"),
        ("Abort.", "was not found"),
        ("exact (.", "Syntax error"),
        ("(* never closed", "Unterminated comment"),
        ("Abort. Quit.", "Syntax error"),
        ("Abort. Reset Initial.", "Error"),
        (f"Module Open. {FALSE} Admitted.", "Open"),
        ('Redirect "/tmp/forged" Show.', "down"),
        ('Abort. Redirect "/shared/forged" Check I.', "Read-only"),
        ('idtac "Closed under the global context". idtac "No object of basename".', "incomplete proof"),
        (HIDDEN, "ill-formed"),
    ],
)
def test_failures_say_why(check, proof, message):
    got = check(FALSE, proof)
    assert got.result == Result.FAILED, got
    assert message in got.message


def test_a_proof_cannot_outlast_its_limit_and_the_header_does_not_count(check):
    assert (
        check(FALSE, "let rec spin := (do 1000000000 idtac; spin) in spin.", seconds=1).result
        == Result.TIMED_OUT
    )
    slow = "Goal True. try timeout 3 (do 2000000000 idtac). exact I. Qed."
    assert check(TRUE, STEPS, slow, seconds=2).result == Result.PROVED


def test_a_proof_leaves_nothing_behind(check):
    leaves = f"Axiom oops : False. Global Hint Extern 0 => destruct oops : core. {FALSE} auto."
    assert check(FALSE, leaves).result == Result.CHEATING
    assert check(FALSE, "auto.").result == Result.FAILED


def test_a_check_that_we_stop_is_not_the_proofs_fault(check, monkeypatch):
    started = []
    start = sandbox.start
    monkeypatch.setattr(sandbox, "start", lambda *arguments: started.append(start(*arguments)) or started[-1])
    timed = Coq.timed
    monkeypatch.setattr(Coq, "timed", lambda *arguments: started[-1].terminate() or timed(*arguments))
    assert check(FALSE, "do 2000000000 idtac.", "(* a new process *)").result == Result.ERROR


def test_a_session_is_reused_and_outlives_the_thread_that_started_it(check):
    header = "(* of its own *)"
    with ThreadPoolExecutor(1) as thread:
        thread.submit(check, TRUE, STEPS, header).result()
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(sandbox, "start")
        assert check(TRUE, STEPS, header).result == Result.PROVED


def test_a_flood_of_output_forges_nothing(check):
    flood = f'do 3000 idtac "{"Closed under the global context " * 20}".'
    assert check(TRUE, f"{flood} {STEPS}").result == Result.PROVED
    assert check(FALSE, f"{flood} Admitted.").result == Result.CHEATING


def test_threads_do_not_mix_up_their_verdicts(check):
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(lambda n: check(f"Theorem t : {n % 2} = 0.", "easy.").result, range(12)))
    assert results == [Result.PROVED, Result.FAILED] * 6


@pytest.mark.parametrize(
    ("header", "statement", "message"),
    [
        ("Require Import Absent.", TRUE, "The header does not compile"),
        ("Section Open.", TRUE, "section"),
        ("", "Theorem t : nonsense.", "The formal statement does not compile"),
    ],
)
def test_the_authors_faults_are_errors(check, header, statement, message):
    got = check(statement, STEPS, header)
    assert got.result == Result.ERROR
    assert message in got.message
    assert "/shared" not in got.message
