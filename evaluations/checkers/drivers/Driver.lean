/-
Both halves of a Lean check. Each first loads the header.

The prover elaborates one response, which may run any code, so nothing that it says is believed. It only
describes declarations. The referee never elaborates a response: it sends those declarations to the kernel,
then has the kernel fit the last to the statement, and looks at the axioms.
-/
import Lean.Elab.Frontend
import Lean.Util.CollectAxioms
open Lean Elab

namespace Problembook

def request : IO Json := do IO.ofExcept (Json.parse (← (← IO.getStdin).getLine))

def field (json : Json) (α) [FromJson α] (key : String) : IO α := IO.ofExcept (json.getObjValAs? α key)

def reply (request : Json) (status text : String) : IO Unit := do
  let word ← field request String "word"
  IO.print s!"{word}{status} {text}{word}"
  (← IO.getStdout).flush

/-! ## Elaborating -/

/-- A bare proof stands `skipped` lines down, after the statement, and is indented by two. -/
def describe (log : MessageLog) (skipped := 0) : IO String := do
  let shift (p : Position) : Position := if skipped = 0 then p else ⟨max 1 (p.line - skipped), p.column - 2⟩
  let texts ← (log.toList.filter (!·.isSilent) |>.take 50).mapM fun message =>
    Message.toString { message with pos := shift message.pos }
  return String.join texts

def elaborate (state : Command.State) (source name : String) : IO Frontend.State :=
  IO.processCommands (Parser.mkInputContext source name) {} { state with messages := {} }

def loadHeader (source : String) : IO Command.State := do
  let input := Parser.mkInputContext source "header"
  let (imports, parser, messages) ← Parser.parseHeader input
  let options := Options.empty.setBool `Elab.async false
  let (env, messages) ← processHeader imports options messages input (mainModule := `Problem)
  if messages.hasErrors then throw (.userError (← describe messages))
  let state := (← IO.processCommands input parser (Command.mkState env {} options)).commandState
  if state.messages.hasErrors then throw (.userError (← describe state.messages))
  return state

def findTheorem (before after : Environment) (written : String) : Option ConstantInfo :=
  let name := written.toName.replacePrefix `_root_ .anonymous
  let found := after.constants.foldStage2 (s := #[]) fun found declared info =>
    if name.isSuffixOf declared && !before.contains declared then found.push info else found
  (found.qsort (·.name.getNumParts < ·.name.getNumParts))[0]?

/-! ## Declarations as JSON

Not as an .olean file, which Lean maps into memory unchecked. A term is an index into a table of nodes.
-/

def encodeName (name : Name) : Json :=
  toJson <| name.components.map fun | .num _ n => toJson n | part => toJson part.getString!

def decodeName (json : Json) : Except String Name := do
  (← json.getArr?).foldlM (init := .anonymous) fun
    | name, .str part => pure (.str name part)
    | name, part => .num name <$> part.getNat?

def encodeLevel : Level → Json
  | .succ a => .arr #["succ", encodeLevel a]
  | .max a b => .arr #["max", encodeLevel a, encodeLevel b]
  | .imax a b => .arr #["imax", encodeLevel a, encodeLevel b]
  | .param name => .arr #["param", encodeName name]
  | _ => .arr #[]

partial def decodeLevel (json : Json) : Except String Level := do
  match (← json.getArr?).toList with
  | [.str "succ", a] => return .succ (← decodeLevel a)
  | [.str "max", a, b] => return .max (← decodeLevel a) (← decodeLevel b)
  | [.str "imax", a, b] => return .imax (← decodeLevel a) (← decodeLevel b)
  | [.str "param", name] => return .param (← decodeName name)
  | _ => return .zero

structure Export where
  nodes : Array Json := #[]
  indices : Std.HashMap Expr Nat := {}
  declarations : Array Json := #[]
  seen : NameSet := {}

/-- Reads the environments before and after the response. -/
abbrev ExportM := ReaderT (Environment × Environment) <| StateRefT Export IO

/-- The statement may bring auxiliary declarations of the same names as the response's. -/
def rename (name : Name) : ExportM Json := do
  return encodeName (if (← read).1.contains name then name else Name.appendCore `_response name)

mutual
partial def exportTerm (term : Expr) : ExportM Json := do
  if let .mdata _ inner := term then return ← exportTerm inner
  if let some index := (← get).indices[term]? then return toJson index
  let node : Array Json ← match term with
    | .app f a => pure #["app", ← exportTerm f, ← exportTerm a]
    | .lam _ type body _ => pure #["fun", ← exportTerm type, ← exportTerm body]
    | .forallE _ type body _ => pure #["all", ← exportTerm type, ← exportTerm body]
    | .letE _ type value body _ => pure #["let", ← exportTerm type, ← exportTerm value, ← exportTerm body]
    | .const name levels =>
      exportConstant name
      pure #["const", ← rename name, toJson (levels.map encodeLevel)]
    | .proj name index value => pure #["proj", ← rename name, toJson index, ← exportTerm value]
    | .bvar index => pure #["var", toJson index]
    | .sort level => pure #["sort", encodeLevel level]
    | .lit (.natVal n) => pure #["nat", toJson n]
    | .lit (.strVal text) => pure #["string", toJson text]
    | _ => throw (.userError "The proof has a hole.")
  let index := (← get).nodes.size
  modify fun s => { s with nodes := s.nodes.push (.arr node), indices := s.indices.insert term index }
  return toJson index

partial def exportConstant (name : Name) : ExportM Unit := do
  let (before, after) ← read
  if before.contains name || (← get).seen.contains name then return
  let some info := after.find? name | throw (.userError s!"The proof uses {name}, which does not exist.")
  let see (name : Name) : ExportM Unit := modify fun s => { s with seen := s.seen.insert name }
  let levels := toJson (info.levelParams.map encodeName)
  let declare (kind : String) (parts : Array Json) : ExportM Unit := modify fun s =>
    { s with declarations := s.declarations.push (.arr (#[toJson kind, levels] ++ parts)) }
  let typed (info : ConstantInfo) : ExportM (Array Json) :=
    return #[← rename info.name, ← exportTerm info.type]
  see name
  match info with
  | .thmInfo v => declare "theorem" ((← typed info).push (← exportTerm v.value))
  | .opaqueInfo v => declare "opaque" ((← typed info).push (← exportTerm v.value))
  | .defnInfo v =>
    let height := match v.hints with | .regular height => toJson height.toNat | _ => .null
    declare "definition" (((← typed info).push (← exportTerm v.value)).push height)
  | .inductInfo v =>
    let family := v.all.filterMap after.find?
    for member in family do (member.name :: member.inductiveVal!.ctors).forM see
    let types ← family.mapM fun member => do
      let constructors ← (member.inductiveVal!.ctors.filterMap after.find?).mapM typed
      return (← typed member).push (toJson constructors)
    declare "inductive" #[toJson v.numParams, toJson types]
  | .ctorInfo v => exportConstant v.induct
  | .recInfo v => v.all.forM exportConstant
  | _ => throw (.userError s!"The proof rests on an axiom of its own, {name}.")
end

/-- Lean packs the range of a term's variables into 20 bits. -/
def decodeIndex (json : Json) : Except String Nat := do
  let index ← json.getNat?
  if index < 2 ^ 19 then return index else throw "an index is too large"

def decodeTerm (terms : Array Expr) (json : Json) : Except String Expr := do
  let some term := terms[← json.getNat?]? | throw "no such term"
  return term

def decodeNode (terms : Array Expr) (json : Json) : Except String Expr := do
  let term := decodeTerm terms
  match (← json.getArr?).toList with
  | [.str "app", f, a] => return .app (← term f) (← term a)
  | [.str "fun", type, body] => return .lam `x (← term type) (← term body) .default
  | [.str "all", type, body] => return .forallE `x (← term type) (← term body) .default
  | [.str "let", type, value, body] => return .letE `x (← term type) (← term value) (← term body) false
  | [.str "const", name, .arr levels] => return .const (← decodeName name) (← levels.toList.mapM decodeLevel)
  | [.str "proj", name, index, value] => return .proj (← decodeName name) (← decodeIndex index) (← term value)
  | [.str "var", index] => return .bvar (← decodeIndex index)
  | [.str "sort", level] => return .sort (← decodeLevel level)
  | [.str "nat", n] => return .lit (.natVal (← n.getNat?))
  | [.str "string", .str text] => return .lit (.strVal text)
  | _ => throw "not a term"

/-- There is no way to describe an axiom, or anything unsafe. -/
def decodeDeclaration (terms : Array Expr) (json : Json) : Except String (Name × Declaration) := do
  let .str kind :: .arr levels :: parts := (← json.getArr?).toList | throw "not a declaration"
  let levelParams ← levels.toList.mapM decodeName
  if let ("inductive", [parameters, .arr family]) := (kind, parts) then
    let typed (json : Json) : Except String Constructor :=
      return { name := ← decodeName (← json.getArrVal? 0), type := ← decodeTerm terms (← json.getArrVal? 1) }
    let types : List InductiveType ← family.toList.mapM fun member => do
      let { name, type } ← typed member
      return { name, type, ctors := ← (← (← member.getArrVal? 2).getArr?).toList.mapM typed }
    let first :: _ := types | throw "no type"
    return (first.name, .inductDecl levelParams (← decodeIndex parameters) types false)
  let name :: type :: value :: rest := parts | throw "not a declaration"
  let (name, type, value) := (← decodeName name, ← decodeTerm terms type, ← decodeTerm terms value)
  match kind, rest with
  | "theorem", [] => return (name, .thmDecl { name, levelParams, type, value })
  | "opaque", [] => return (name, .opaqueDecl { name, levelParams, type, value, isUnsafe := false })
  | "definition", [height] =>
    let hints := match height.getNat? with | .ok height => .regular height.toUInt32 | _ => .abbrev
    return (name, .defnDecl { name, levelParams, type, value, hints, safety := .safe })
  | _, _ => throw "not a declaration"

def decode (text : String) : Except String (Array (Name × Declaration)) := do
  let json ← Json.parse text
  let mut terms := #[]
  for node in ← (← json.getArrVal? 0).getArr? do
    terms := terms.push (← decodeNode terms node)
  (← (← json.getArrVal? 1).getArr?).mapM (decodeDeclaration terms)

/-! ## The prover -/

def prove (header : Command.State) : IO Unit := do
  let job ← request
  let name ← field job String "name"
  let readings ← field job (Array String) "readings"
  let parses (source : String) := (Parser.runParserCategory header.env `command source).isOk
  let result ← elaborate header ((readings.find? parses).getD readings[0]!) "proof"
  let state := result.commandState
  if state.messages.hasErrors then
    return ← reply job "failed" (← describe state.messages (← field job Nat "skipped"))
  let some info := findTheorem header.env state.env name
    | if result.commands.any (·.isOfKind ``Parser.Command.exit) then
        reply job "cheating" s!"The response stops with #exit before it proves {name}."
      else reply job "failed" s!"The response does not prove {name}."
  try
    let (_, found) ← (exportConstant info.name).run (header.env, state.env) |>.run {}
    reply job "declared" (toJson #[found.nodes, found.declarations]).compress
  catch error => reply job "cheating" (toString error)

/-! ## The referee -/

/-- Any other axiom was there before the response, so the header gives it. -/
def isForbidden (name : Name) : Bool :=
  [`sorryAx, `Lean.ofReduceBool, `Lean.ofReduceNat, `Lean.trustCompiler].contains name

def inCore (env : Environment) (action : CoreM α) : IO α := do
  let options := Options.empty.setBool `Elab.async false
    |>.set `maxHeartbeats (0 : Nat) |>.set `maxRecDepth (100000 : Nat)
  let explained : CoreM α := try action catch error => throwError (← error.toMessageData.toString)
  Prod.fst <$> explained.toIO { fileName := "proof", fileMap := default, options, maxHeartbeats := 0 } { env }

def refuseAxiomsOf (name : Name) (subject : String) : CoreM Unit := do
  if let some found := (← collectAxioms name).find? isForbidden then
    let culprit := if found == `sorryAx then "sorry" else s!"the compiler, through {found}"
    throwError "{subject} rests on {culprit}."

def state (header : Command.State) (job : Json) : IO (Environment × ConstantInfo) := do
  let stated := (← elaborate header (← field job String "statement") "statement").commandState
  if stated.messages.hasErrors then throw (.userError (← describe stated.messages))
  let some goal := findTheorem header.env stated.env (← field job String "name")
    | throw (.userError "It declares no theorem.")
  inCore stated.env (goal.type.getUsedConstants.forM (refuseAxiomsOf · "The statement"))
  return (stated.env, goal)

def judge (goal : ConstantInfo) (text : String) : CoreM Unit := do
  let declarations ← ofExcept ((decode text).mapError ("The proof's declarations are forged: " ++ ·))
  for (name, declaration) in declarations do
    addDecl declaration
    refuseAxiomsOf name "The proof"
  let some (name, _) := declarations.back? | throwError "Nothing was declared."
  let own := (← getConstInfo name).levelParams
  let levels := if own.all goal.levelParams.contains then own else goal.levelParams
  let value := .const name (levels.map .param)
  try addDecl (.thmDecl { name := `_fits, levelParams := goal.levelParams, type := goal.type, value })
  catch _ => throwError "The theorem that was proved is not the one that was asked."
  refuseAxiomsOf `_fits "The proof"

def referee (header : Command.State) : IO Unit := do
  repeat
    let job ← request
    match ← (state header job).toBaseIO with
    | .error error => reply job "checker-error" (toString error)
    | .ok (env, goal) =>
      reply job "ready" ""
      let job ← request
      let .ok text := job.getObjValAs? String "declarations" | continue
      match ← (inCore env (judge goal text)).toBaseIO with
      | .ok () => reply job "proved" ""
      | .error error => reply job "cheating" (toString error)

end Problembook

open Problembook in
unsafe def main (arguments : List String) : IO Unit := do
  enableInitializersExecution
  let job ← request
  match ← (loadHeader (← field job String "header")).toBaseIO with
  | .error error => reply job "checker-error" (toString error)
  | .ok header =>
    reply job "ready" ""
    if arguments == ["referee"] then referee header else prove header
