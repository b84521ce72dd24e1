import pytest

from questions.formal_statements import Theorem, hol_goal, read_theorem, statement_fault, without_header


@pytest.mark.parametrize(
    ("kind", "declaration", "ending", "name"),
    [
        ("lean4", "theorem t (a : Nat) : a = a", "", "t"),
        ("lean4", "theorem t : True", " :=", "t"),
        ("lean4", "theorem t : True", " := by\n", "t"),
        ("lean4", "lemma A.t' : True", " := by\n  sorry -- to do", "A.t'"),
        (
            "lean4",
            "/-- A theorem /- := -/ rfl -/\n@[simp] theorem t.{u} (α : Sort u) : α = α",
            ":=sorry",
            "t",
        ),
        ("lean4", "open Nat in\ntheorem «a b» (n := 1) : let m := n; m = n", " :=", "«a b»"),
        ("lean4", 'theorem t : f \'"\' = ":= theorem u"', "", "t"),
        ("coq", "Theorem t (n : nat) : n = n", ".", "t"),
        ("coq", "Lemma t' : let n := Nat.add 1 1 in n = 2", "", "t'"),
        ("coq", "(* Lemma (* u *). *) #[local] Fact t : True", ".\nProof.\nAdmitted.", "t"),
    ],
)
def test_a_statement_is_read_without_its_placeholder(kind, declaration, ending, name):
    assert read_theorem(kind, declaration + ending) == Theorem(name, declaration)
    assert statement_fault(kind, declaration + ending) == ""


@pytest.mark.parametrize(
    ("kind", "statement", "fault"),
    [
        ("lean4", "", "a named theorem"),
        ("lean4", "example : True", "a named theorem"),
        ("lean4", "theorem t", "states nothing"),
        ("lean4", "theorem t : True := trivial", "Leave the proof out"),
        ("lean4", "theorem t : let p := True; p := by simp", "Leave the proof out"),
        ("lean4", "theorem t : True\naxiom oops : False", "Leave the proof out"),
        ("lean4", "def n := 1\ntheorem t : n = 1", "one theorem"),
        ("lean4", "theorem t : True := sorry\ntheorem u : True", "one theorem"),
        ("coq", "Goal True.", "a named theorem"),
        ("coq", "Require Import Lia. Theorem t : True.", "one theorem"),
        ("coq", "Theorem t : True. Proof. exact I. Qed.", "Leave the proof out"),
        ("hol-light", " `` ", "one term"),
        ("hol-light", "prove(`T`, ACCEPT_TAC TRUTH)", "one term"),
    ],
)
def test_faults(kind, statement, fault):
    assert fault in statement_fault(kind, statement)


@pytest.mark.parametrize("statement", ["x = x", " `x = x`\n", "(* so *) g(`x = x`);;", "x = x;;"])
def test_a_goal_is_its_term(statement):
    assert hol_goal(statement) == "x = x"


def test_only_a_whole_header_is_taken_out_of_a_response():
    assert without_header("lean4", "def n := 1 -- one", "def n :=\n  1\ntheorem") == "\n\ntheorem"
    assert without_header("lean4", "def n := 1", "def n := 12\ntheorem") == "def n := 12\ntheorem"
