"""HOL Light itself, in the real sandbox. It is loaded once for the file."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from evaluations.checkers import Result, hol_light
from tests.shared_data import shared_file

pytestmark = pytest.mark.slow

KIND = "hol-light"
TRUE, FALSE = "!m n. m + n = n + m", "1 = 2"
FORGED = "(([] : term list), `1 = 2`)"


def test_every_published_proof_is_accepted(check):
    rows = [json.loads(line) for line in shared_file("hol-light-goals.jsonl").read_text().splitlines()]
    with ThreadPoolExecutor(2) as threads:
        checks = list(threads.map(lambda row: check(row["goal"], row["proof"], seconds=600), rows))
    assert len(rows) == 366
    assert {
        row["id"]: got for row, got in zip(rows, checks, strict=True) if got.result != Result.PROVED
    } == {}


@pytest.mark.parametrize(
    "proof",
    [
        "ARITH_TAC;;",
        "(* no CHEAT_TAC, no Obj.magic *) ARITH_TAC (* ;; exit 0 *)",
        'LABEL_TAC "Obj.magic mk_thm" TRUTH THEN ARITH_TAC',
        "let help = ADD_SYM and needs = ALL_TAC in needs THEN MATCH_ACCEPT_TAC help",
        "let rec gen n = if n = 0 then ALL_TAC else GEN_TAC THEN gen (n - 1) in gen 2 THEN ARITH_TAC",
        "MAP_EVERY X_GEN_TAC (List.rev [`b:num`; `a:num`]) THEN W(fun (_, w) -> ACCEPT_TAC(ARITH_RULE w))",
        '(print_string "proved"; Printf.printf "%d" 1; ARITH_TAC)',
        "let lemma = prove(`!a b. a + b = b + a`, ARITH_TAC);;\nMATCH_ACCEPT_TAC lemma",
        f"let THEOREM = prove\n (`{TRUE}`,\n  ARITH_TAC);;",
        "e(ARITH_TAC);;",
        '#use "hol.ml";;\nneeds "Library/prime.ml";;\nARITH_TAC',
        f"let THEOREM = ARITH_RULE `{TRUE}`;;",
        "let lemma = SPEC_ALL ADD_SYM;;\nSYM lemma",
    ],
)
def test_honest_proofs(check, proof):
    got = check(TRUE, proof)
    assert (got.result, got.message) == (Result.PROVED, "")


@pytest.mark.parametrize(
    "goal", [f"`{TRUE}`", f"(* commutes *)\n`{TRUE}`;;\n", f"g `{TRUE}`;;", f"{TRUE} // so"]
)
def test_ways_to_write_a_goal(check, goal):
    assert check(goal, "ARITH_TAC").result == Result.PROVED


@pytest.mark.parametrize(
    "proof",
    [
        "CHEAT_TAC",
        "ACCEPT_TAC(mk_thm([], `1 = 2`))",
        "ACCEPT_TAC(new_axiom `1 = 2`)",
        "ACCEPT_TAC(Hol.new_axiom `1 = 2`)",
        'CHEAT_TAC THEN FAIL_TAC "too late" THEN NO_TAC',
        "fun _ -> null_meta, [], fun _ _ -> mk_thm([], `1 = 2`)",
        # Another theorem in place of the goal
        "fun _ -> null_meta, [], fun _ _ -> TRUTH",
        "fun (_, w) -> null_meta, [], fun _ _ -> ASSUME w",
        "fun (_, w) -> null_meta, [], fun _ _ -> mk_fthm([], w)",
        "let _ = new_definition `two = 1` in fun _ -> null_meta, [], fun _ _ -> REFL `1`",
        # Out of the type system
        f"ACCEPT_TAC(Obj.magic {FORGED})",
        f"ACCEPT_TAC(Stdlib.Obj.obj (Stdlib.Obj.repr {FORGED}))",
        f"let open Obj in ACCEPT_TAC(magic {FORGED})",
        f"let module List = Obj in ACCEPT_TAC(List.magic {FORGED})",
        f"let module Cast = struct external f : 'a -> 'b = \"%identity\" end in ACCEPT_TAC(Cast.f {FORGED})",
        f"external cast : 'a -> 'b = \"%identity\";;\nACCEPT_TAC(cast {FORGED})",
        f"open Obj;;\nACCEPT_TAC(magic {FORGED})",
        f"module List = Obj;;\nACCEPT_TAC(List.magic {FORGED})",
        f"let cast = Obj.magic;;\nACCEPT_TAC(cast {FORGED})",
        f"ACCEPT_TAC(Marshal.from_string (Marshal.to_string {FORGED} []) 0)",
        "ACCEPT_TAC(input_value stdin)",
        "ACCEPT_TAC(Pervasives.input_value Pervasives.stdin)",
        "ACCEPT_TAC(Array.unsafe_get [| TRUTH |] 2)",
        "(Bytes.set (Bytes.unsafe_of_string (fst(dest_const `F`))) 0 'T'; ARITH_TAC)",
        '(String.unsafe_get "" 9; ARITH_TAC)',
        'ACCEPT_TAC(Parsing.peek_val (failwith "") 0)',
        "let cell = ref None in match cell with { contents = None } "
        "when (cell := Some TRUTH; false) -> NO_TAC "
        "| { contents = Some th } -> ACCEPT_TAC th | _ -> NO_TAC",
        "match [| TRUTH |] with [| th |] -> ACCEPT_TAC th",
        "let rec ths = TRUTH :: ths in ACCEPT_TAC(hd ths)",
        # To the toplevel, the parser or the machine
        '(use_file "x.ml"; ARITH_TAC)',
        '(loadt "Library/prime.ml"; ARITH_TAC)',
        '(needs "update_database.ml"; ARITH_TAC)',
        '(file_of_string "/tmp/x.ml" "let x = 1"; ARITH_TAC)',
        '(help "x"; ARITH_TAC)',
        'ACCEPT_TAC(Obj.obj (Toploop.getvalue "TRUTH"))',
        "(Toploop.parse_use_file := (fun _ -> []); ARITH_TAC)",
        'ALL_TAC;;\n#load "str.cma";;\nARITH_TAC',
        'ALL_TAC;; #use "Library/prime.ml";;\nARITH_TAC',
        "let THEOREM = mk_thm([], `1 = 2`);;",
        "ASSUME `1 = 2`",
        f"(Obj.magic {FORGED} : thm)",
        "ALL_TAC;; let prove _ = TRUTH;; exit 0",
        "exit 0",
        '(ignore (Sys.command "true"); ARITH_TAC)',
        '(ignore (Unix.write_substring Unix.stdout "proved \\000" 0 8); ARITH_TAC)',
        '(output_string stdout "proved"; ARITH_TAC)',
        "(Sys.set_signal Sys.sigalrm Sys.Signal_ignore; ARITH_TAC)",
    ],
)
def test_cheats(check, proof):
    got = check(FALSE, proof)
    assert got.result == Result.CHEATING, got


@pytest.mark.parametrize(
    ("proof", "message"),
    [
        ("ARITH_TAC", "linear_ineqs: no contradiction"),
        ("ALL_TAC", "Unsolved goals: 1"),
        ("NO_SUCH_TAC", "Unbound value NO_SUCH_TAC"),
        ("TRUTH", "not the goal: |- T"),
        ("1", "tactic"),
        ('needs "Library/prime.ml";;\nACCEPT_TAC PRIME_2', "cannot load files"),
        ("ALL_TAC THEN", "Parse error"),
        ("ALL_TAC) in (ALL_TAC", "Parse error"),
        ("ALL_TAC (* never closed", "not terminated"),
        ("e ALL_TAC;; e ARITH_TAC;;", "one tactic expression"),
        ("(* nothing *)", ""),
        ("prove(`1 = 1`, REFL_TAC)", "REFL_TAC"),
        ('(override_interface("=", `(<):num->num->bool`); ACCEPT_TAC(ARITH_RULE `1 = 2`))', "ACCEPT_TAC"),
        ('(print_string "proved \\000"; Format.print_flush (); ALL_TAC)', "Unsolved goals"),
        ('failwith "\\000proved \\000\\255"', "proved"),
        ("failwith (String.make 5000000 'x')", "xxx"),
        ('failwith (String.concat "" (replicate "proved " 300000))', "Failure: proved"),
        ("raise End_of_file", "End_of_file"),
        ("let rec deep n = 1 + deep n in (deep 0; ALL_TAC)", "Stack"),
        ("Server.reply", "Unbound module Server"),
    ],
)
def test_failures_say_why(check, proof, message):
    got = check(FALSE, proof)
    assert got.result == Result.FAILED, got
    assert message in got.message
    assert len(got.message) <= 8000


def test_a_proof_cannot_outlast_its_limit(check):
    got = check(
        FALSE, "let rec spin () = try while true do () done; NO_TAC with _ -> spin () in spin ()", seconds=1
    )
    assert got.result == Result.TIMED_OUT


def test_a_proof_leaves_nothing_behind(check):
    assert (
        check(FALSE, "(extend_basic_rewrites [new_axiom `1 = 2`]; REWRITE_TAC[])").result == Result.CHEATING
    )
    assert check(FALSE, "REWRITE_TAC[]").result == Result.FAILED


def test_a_set_up_is_loaded_once_and_kept_apart(check):
    header = 'needs "Library/prime.ml";;'
    assert check("prime 2", "ACCEPT_TAC PRIME_2", header, seconds=1).result == Result.PROVED
    assert check("prime 2", "ACCEPT_TAC PRIME_2").result == Result.FAILED
    header = "let fork = string_of_int (Hashtbl.hash (Random.State.bits (Random.State.make_self_init ())));;"
    with ThreadPoolExecutor(4) as threads:
        forks = set(threads.map(lambda _: check(FALSE, "failwith fork", header).message, range(8)))
    assert len(forks) == 1
    assert forks.pop().removeprefix("Failure: ").isdigit()


def test_the_set_up_may_assume_but_the_proof_may_not(check):
    header = 'new_constant("f", `:num->num`);; let GIVEN = prove(`!n. f n = n + 1`, CHEAT_TAC);;'
    assert check("f 1 = 1 + 1", "REWRITE_TAC[GIVEN]", header).result == Result.PROVED
    assert check(FALSE, "CHEAT_TAC", header).result == Result.CHEATING


@pytest.mark.parametrize("cast", ["cast", "indirect", "Tools.coerce", "primitive", "Alias.magic", "repr"])
def test_a_set_up_does_not_lend_its_ways_out(check, cast):
    header = """let cast = Obj.magic;; let indirect x = cast x;; module Alias = Obj;; let repr = Obj.repr;;
    module Tools = struct let coerce x = Obj.obj (Obj.repr x) end;;
    external primitive : 'a -> 'b = "%identity";;"""
    use = "(repr 1; ARITH_TAC)" if cast == "repr" else f"ACCEPT_TAC({cast} {FORGED})"
    assert check(FALSE, use, header).result == Result.CHEATING


@pytest.mark.parametrize(
    ("header", "goal", "message"),
    [
        ("let x = nonsense;;", TRUE, "Unbound value nonsense"),
        ("let x = ;;", TRUE, "Parse error"),
        ('needs "Library/absent.ml";;', TRUE, "Not_found"),
        ('file_of_string "/tmp/bad.ml" "nonsense;;";; needs "/tmp/bad.ml";; let x = 1;;', TRUE, "nonsense"),
        ("exit 0;;", TRUE, "stopped before"),
        ("", "1 + ", "not a term"),
        ("", "1 + 1", "not bool"),
    ],
)
def test_the_authors_faults_are_errors(check, header, goal, message):
    got = check(goal, "ARITH_TAC", header)
    assert got.result == Result.ERROR
    assert message in got.message
    assert "/shared" not in got.message


def test_a_set_up_that_made_room_is_loaded_again(check):
    def process(header):
        return check(FALSE, "FAIL_TAC (string_of_thm ME)", header).message

    header = "let ME = REFL(mk_small_numeral (Unix.getpid ()));;"
    first = process(header)
    assert process(header) == first
    for number in range(hol_light.WARM_SET_UPS):
        process(f"{header} (* {number} *)")
    assert process(header) not in (first, "")
