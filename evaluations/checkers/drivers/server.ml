(* Serves checks from one load of hol.ml: one fork for each set-up, and one of that for each check.

   A proof is OCaml, so a theorem means something only while the proof stays inside the type system. Hence it
   may use only listed kinds of expression and listed parts of the standard library. The sockets that carry
   verdicts have no name that it could use: all of this is one local module. *)

#directory "+compiler-libs";;
#directory "+unix";;
#load "unix.cma";;
#use "hol.ml";;

let problembook_tactic : (unit -> tactic) ref = ref (fun () -> failwith "No tactic was given.");;

let module Server = struct
  open Stdlib
  open Parsetree
  module Names = Set.Make (String)

  exception Cheating of string

  let cheating format = Printf.ksprintf (fun why -> raise (Cheating why)) format
  let words text = Names.of_list (String.split_on_char ' ' text)
  let is_unsafe name = String.starts_with ~prefix:"unsafe_" name

  (* What HOL Light and the set-up define is allowed, unless it leads out of the type system, to the toplevel
     or to the machine. These do in hol.ml; the set-up's are added as its files are parsed. *)
  let ways_out =
    ref (words "use_file load_on_path loads loadt needs load_path loaded_files hol_dir temp_path help \
                help_path file_of_string string_of_file strings_of_file magic input_value open_out \
                open_out_bin open_out_gen")

  let outside = words "Obj Marshal Toploop Topdirs Dynlink Unix Callback Parsing"

  let visit_names ~bound ~used =
    let default = Ast_iterator.default_iterator in
    { default with
      pat = (fun self p ->
        (match p.ppat_desc with Ppat_var name | Ppat_alias (_, name) -> bound name.txt | _ -> ());
        default.pat self p);
      expr = (fun self e ->
        (match e.pexp_desc with Pexp_ident name -> used name.txt | _ -> ());
        default.expr self e) }

  let note_binding binding =
    let locals = ref Names.empty and names = ref [] in
    let bound name = locals := Names.add name !locals and used name = names := name :: !names in
    let visitor = visit_names ~bound ~used in
    visitor.expr visitor binding.pvb_expr;
    let leads_out = function
      | Longident.Lident name when Names.mem name !locals -> false
      | Ldot (Lident "Sys", ("command" | "remove" | "rename" | "signal" | "set_signal")) -> true
      | Lident name -> Names.mem name !ways_out
      | Ldot (_, name) as path ->
        is_unsafe name || Names.mem name !ways_out
        || List.exists (fun part -> Names.mem part outside) (Longident.flatten path)
      | Lapply _ -> false in
    if List.exists leads_out !names then
      let visitor = visit_names ~bound:(fun name -> ways_out := Names.add name !ways_out) ~used:ignore in
      visitor.pat visitor binding.pvb_pat

  let watch_files () =
    let default = Ast_iterator.default_iterator and parse = !Toploop.parse_use_file in
    let watcher =
      { default with
        structure_item = (fun self item ->
          match item.pstr_desc with
          | Pstr_value (Recursive, bindings) -> List.iter (fun _ -> List.iter note_binding bindings) bindings
          | Pstr_value (Nonrecursive, bindings) -> List.iter note_binding bindings
          | Pstr_primitive value -> ways_out := Names.add value.pval_name.txt !ways_out
          | _ -> default.structure_item self item) } in
    Toploop.parse_use_file := fun source ->
      let phrases = parse source in
      List.iter (function Ptop_def items -> watcher.structure watcher items | Ptop_dir _ -> ()) phrases;
      phrases

  (* What a proof may be *)

  let libraries =
    words "Num Stdlib__Array Stdlib__Bool Stdlib__Char Stdlib__Format Stdlib__Fun Stdlib__Hashtbl \
           Stdlib__Int Stdlib__List Stdlib__Map Stdlib__Option Stdlib__Printf Stdlib__Set Stdlib__String"

  let basics =
    words "= <> < > <= >= == != && & || or not + - * / mod ~- ~+ +. -. *. /. ~-. ** land lor lxor lnot lsl \
           lsr asr ^ @ ! := |> @@ ref incr decr fst snd ignore compare min max abs succ pred max_int min_int \
           sqrt raise failwith invalid_arg float float_of_int int_of_float truncate char_of_int int_of_char \
           string_of_int int_of_string string_of_bool string_of_float print_string print_endline print_int \
           print_newline prerr_endline"

  let is_function binding =
    match binding.pvb_expr.pexp_desc with Pexp_fun _ | Pexp_function _ -> true | _ -> false

  (* Patterns that read mutable or lazy values are left out: a guard that changes one confuses types. *)
  let check_syntax =
    let default = Ast_iterator.default_iterator in
    let expr self e =
      match e.pexp_desc with
      | Pexp_let (Recursive, bindings, _) when not (List.for_all is_function bindings) ->
        cheating "A proof may define only functions by recursion."
      | Pexp_ident _ | Pexp_constant _ | Pexp_let _ | Pexp_fun _ | Pexp_function _ | Pexp_apply _
      | Pexp_match _ | Pexp_try _ | Pexp_tuple _ | Pexp_construct _ | Pexp_field _ | Pexp_array _
      | Pexp_ifthenelse _ | Pexp_sequence _ | Pexp_while _ | Pexp_for _ | Pexp_constraint _ | Pexp_assert _
      | Pexp_open ({ popen_expr = { pmod_desc = Pmod_ident _; _ }; _ }, _) -> default.expr self e
      | _ -> cheating "A proof may not use modules, objects, records or lazy values." in
    let pat self p =
      match p.ppat_desc with
      | Ppat_any | Ppat_var _ | Ppat_alias _ | Ppat_constant _ | Ppat_interval _ | Ppat_tuple _
      | Ppat_construct _ | Ppat_or _ | Ppat_constraint _ | Ppat_exception _ -> default.pat self p
      | _ -> cheating "A proof may match only on constants, tuples and constructors." in
    let checker = { default with expr; pat } in
    checker.expr checker

  let is_theorem (value : Types.value_description) =
    Format.asprintf "%a" Printtyp.type_expr value.val_type = "thm"

  (* A value's uid tells where it was defined, whichever alias, `open` or `include` it is reached by. *)
  let is_allowed path (value : Types.value_description) =
    let name = Path.last path in
    let is_local () =
      match Env.find_value path !Toploop.toplevel_env with _ -> false | exception Not_found -> true in
    match String.split_on_char '.' (Format.asprintf "%a" Types.Uid.print value.val_uid) with
    | [ ("Stdlib" | "Stdlib__Pervasives"); _ ] -> Names.mem name basics
    | [ home; _ ] when home = Env.get_unit_name () ->
      is_local () || not (is_unsafe name || Names.mem name !ways_out) || is_theorem value
    | [ home; _ ] -> Names.mem home libraries && not (is_unsafe name)
    | _ -> false

  let check_names e =
    let default = Tast_iterator.default_iterator in
    let expr self (e : Typedtree.expression) =
      match e.exp_desc with
      | Texp_ident (path, _, value) when not (is_allowed path value) ->
        cheating "A proof may not use %s." (Path.name path)
      | _ -> default.expr self e in
    let pat : type k. Tast_iterator.iterator -> k Typedtree.general_pattern -> unit = fun self p ->
      match p.pat_desc with
      | Tpat_construct (_, { cstr_generalized = true; _ }, _, _) ->
        cheating "A proof may not match on a GADT."
      | _ -> default.pat self p in
    let checker = { default with expr; pat } in
    checker.expr checker (Typecore.type_expression !Toploop.toplevel_env e)

  (* Reading a proof *)

  (* Not by the toplevel's parser, which runs directives as it reads. *)
  let items_in proof =
    Pcaml.input_file := "proof";
    let phrases, _ = Grammar.Entry.parse Pcaml.use_file (Stream.of_string proof) in
    phrases |> List.concat_map (fun phrase ->
      match Ast2pt.phrase phrase with
      | Ptop_def items -> items
      | Ptop_dir _ -> cheating "A proof may not give directives to the toplevel.")

  let named name = Ast_helper.Exp.ident (Location.mknoloc (Longident.Lident name))

  let unwrapped e =
    match e.pexp_desc with
    | Pexp_apply ({ pexp_desc = Pexp_ident { txt = Lident wrapper; _ }; _ }, [ (_, argument) ]) ->
      (match wrapper, argument.pexp_desc with
       | "prove", Pexp_tuple [ _; tactic ] -> tactic
       | "e", _ -> argument
       | _ -> e)
    | _ -> e

  (* Lemmas may come first, as `let ...;;`, and the tactic may stand inside `prove(goal, ...)` or `e(...)`. *)
  let rec as_expression = function
    | [] -> failwith "No tactic was given."
    | [ { pstr_desc = Pstr_eval (e, _) | Pstr_value (Nonrecursive, [ { pvb_expr = e; _ } ]); _ } ] ->
      unwrapped e
    | { pstr_desc = Pstr_value (recursive, bindings); _ } :: rest ->
      Ast_helper.Exp.let_ recursive bindings (as_expression rest)
    | { pstr_desc = Pstr_eval (e, _); _ } :: rest ->
      ignore (vetted (as_expression rest), vetted e);
      failwith "The proof must be one tactic expression. Join its steps with THEN."
    | _ -> cheating "A proof may declare nothing but values."

  and vetted e = check_syntax e; check_names e; e

  (* As text, since this file is not read in HOL Light's syntax. *)
  let accept =
    {|fun th -> ACCEPT_TAC th ORELSE MATCH_ACCEPT_TAC th ORELSE
                FAIL_TAC ("The proof is a thm, but not the goal: " ^ string_of_thm th);;|}

  let as_tactic e =
    check_syntax e;
    let typed = Typecore.type_expression !Toploop.toplevel_env e in
    match Format.asprintf "%a" Printtyp.type_expr typed.exp_type with
    | "thm" | "Hol.thm" -> Ast_helper.Exp.apply (as_expression (items_in accept)) [ (Nolabel, e) ]
    | _ -> e

  let compile proof =
    let open Ast_helper in
    let tactic = as_tactic (as_expression (items_in (proof ^ "\n"))) in
    let delayed = Exp.fun_ Nolabel None (Pat.any ()) tactic in
    let store = Exp.apply (named ":=") [ (Nolabel, named "problembook_tactic"); (Nolabel, delayed) ] in
    ignore (Toploop.execute_phrase false Format.err_formatter (Ptop_def [ Str.eval (vetted store) ]));
    let refuse _ = cheating "A proof may not call the toplevel." in
    Toploop.parse_use_file := refuse;
    Toploop.parse_toplevel_phrase := refuse

  (* Checking *)

  let rec explain = function
    | Ploc.Exc (place, error) -> Printf.sprintf "Line %d: %s" (Ploc.line_nb place) (explain error)
    | Stream.Error why | Plexing.Error why -> "Parse error: " ^ why
    | Failure why -> "Failure: " ^ why
    | error -> (try Format.asprintf "%a" Location.report_exception error with _ -> Printexc.to_string error)

  let attempt goal proof =
    compile proof;
    match by (!problembook_tactic ()) (mk_goalstate ([], goal)) with
    | _, [], justify ->
      let theorem = justify null_inst [] in
      if hyp theorem <> [] || not (aconv (concl theorem) goal) then
        cheating "The tactic claims the goal, but proves %s" (string_of_thm theorem)
    | _, (first :: _ as goals), _ ->
      Format.kasprintf failwith "Unsolved goals: %d. The first is%a" (List.length goals) pp_print_goal first

  let judge goal proof =
    let given = axioms () in
    let verdict =
      match attempt goal proof with
      | () -> ("proved", "")
      | exception Cheating why -> ("cheating", why)
      | exception error -> ("failed", explain error) in
    if axioms () == given then verdict
    else ("cheating", "The proof adds an axiom, as CHEAT_TAC, mk_thm and new_axiom do.")

  (* Serving. A request is a few fields, each after its length; a reply ends with NUL. *)

  let field channel = really_input_string channel (int_of_string (input_line channel))

  let reply connection (status, text) =
    let text = String.sub text 0 (min 8000 (String.length text)) in
    let message = status ^ " " ^ String.concat "" (String.split_on_char '\000' text) ^ "\000" in
    ignore (Unix.write_substring connection message 0 (String.length message))

  let die_after seconds = ignore (Unix.setitimer ITIMER_REAL { it_value = seconds; it_interval = 0. })

  (* Until the other end of `lifeline` is closed. *)
  let serve address lifeline handle =
    let listener = Unix.socket ~cloexec:true PF_UNIX SOCK_STREAM 0 in
    Unix.bind listener (ADDR_UNIX address);
    Unix.listen listener 128;
    Sys.set_signal Sys.sigchld Signal_ignore;
    reply lifeline ("ready", "");
    let has_caller () =
      let ready, _, _ = Unix.select [ listener; lifeline ] [] [] (-1.) in
      List.mem listener ready in
    while has_caller () do
      let connection, _ = Unix.accept ~cloexec:true listener in
      (match Unix.fork () with
       | 0 ->
         List.iter Unix.close [ listener; lifeline ];
         Sys.set_signal Sys.sigchld Signal_default;
         (try handle connection (Unix.in_channel_of_descr connection) with _ -> ());
         Unix._exit 0
       | _ | (exception Unix.Unix_error _) -> ());
      Unix.close connection
    done

  let check connection request =
    let seconds = float_of_string (field request) in
    let statement = field request in
    let proof = field request in
    match parse_term statement with
    | exception error -> reply connection ("checker-error", explain error)
    | goal when type_of goal <> bool_ty -> reply connection ("checker-error", "Its type is not bool.")
    | goal ->
      reply connection ("ready", "");
      die_after seconds;
      reply connection (judge goal proof)

  (* The end of what was printed, if the file fails. `needs` only says that a file failed, and would go on. *)
  let fault_in file =
    let printed = Buffer.create 256 and fault = ref None in
    let note_fault () =
      let length = min 1500 (Buffer.length printed) in
      if !fault = None then fault := Some (Buffer.sub printed (Buffer.length printed - length) length) in
    let print text start length =
      Buffer.add_substring printed text start length;
      if String.starts_with ~prefix:"Error in included file" text then note_fault () in
    let formatters = [ Format.err_formatter; Format.std_formatter ] in
    let print_with print = List.iter (fun f -> Format.pp_set_formatter_output_functions f print ignore) in
    print_with print formatters;
    let has_loaded = Toploop.use_silently Format.std_formatter file in
    List.iter (fun formatter -> Format.pp_print_flush formatter ()) formatters;
    if not has_loaded then note_fault ();
    print_with (fun _ _ _ -> ()) formatters;
    !fault

  let set_up connection request =
    die_after (float_of_string (field request));
    let file = field request in
    let address = field request in
    match fault_in file with
    | Some output -> reply connection ("checker-error", output)
    | None -> die_after 0.; serve address connection check

  let () =
    watch_files ();
    ignore (Warnings.parse_options false "-a");
    (* A collection writes to every page that it visits, which a fork must then copy. *)
    Gc.compact ();
    Gc.set { (Gc.get ()) with space_overhead = 200 };
    let lifeline = Unix.dup Unix.stdout and nowhere = Unix.openfile "/dev/null" [ O_RDWR ] 0 in
    Format.print_flush ();
    List.iter (Unix.dup2 nowhere) [ Unix.stdin; Unix.stdout; Unix.stderr ];
    serve Sys.argv.(1) lifeline set_up
end in ();;
