"""Prints a tree back as LaTeX, to show what was understood."""

import re
from collections.abc import Callable, Iterable

from questions.answers.spelling import GREEK, NUMBER_SYSTEMS, SIGN_NAMES, TRIGONOMETRIC
from questions.answers.tree import ONE, ZERO, Node

_COMMANDS = {sign: "\\" + names.split()[0] + " " for sign, names in SIGN_NAMES.items() if not sign.isascii()}
_COMMANDS |= {letter: f"\\{name} " for name, letter in GREEK.items()}
_COMMANDS |= {sign: rf"\mathbb{{{letter}}}" for letter, sign in NUMBER_SYSTEMS.items()}
_COMMANDS |= {"°": r"^\circ ", "%": r"\%", "⦃": r"\{", "⦄": r"\}"}
_TO_LATEX = str.maketrans(_COMMANDS)
_CALLS = {
    "floor": r"\left\lfloor {} \right\rfloor",
    "ceil": r"\left\lceil {} \right\rceil",
    "abs": r"\left| {} \right|",
    "binomial": r"\binom{{{}}}{{{}}}",
    "root": r"\sqrt[{1}]{{{0}}}",
    "log": r"\log_{{{1}}}\left({0}\right)",
    "gamma": r"\Gamma\left({}\right)",
    "zeta": r"\zeta\left({}\right)",
}
_SUFFIXES = {"factorial": "!", "factorial2": "!!", "%": r"\%", "°": r"^\circ"}
_QUALIFIERS = {"negation": r"\text{not } ", "bound": r"\text{bounded by } ", "approximation": r"\approx "}


def latex(node: Node) -> str:
    return _PRINTERS[node.kind](node)


def _joined(nodes: Iterable[Node], joint: str = ", ") -> str:
    return joint.join(map(latex, nodes))


def _bracketed(text: str, brackets: str = "()") -> str:
    return rf"\left{brackets[0].translate(_TO_LATEX)}{text}\right{brackets[1].translate(_TO_LATEX)}"


def _operand(node: Node) -> str:
    return _bracketed(latex(node)) if node.kind in ("add", "neg", "sign", "sum", "prod") else latex(node)


def _base(node: Node) -> str:
    return latex(node) if node.kind in ("symbol", "number") else _bracketed(latex(node))


def _name(text: str) -> str:
    head, underscore, index = text.translate(_TO_LATEX).partition("_")
    return f"{head}_{{{index}}}" if underscore else head


def _words(text: str) -> str:
    pieces = (
        rf"\text{{ {token} }}" if len(token) > 1 and token[0].isalpha() else token.translate(_TO_LATEX)
        for token in text.split()
    )
    return " ".join(pieces)


def _sum(node: Node) -> str:
    terms = (_bracketed(latex(arg)) if arg.kind == "add" else latex(arg) for arg in node.args)
    return " + ".join(terms).replace(" + -", " - ")


def _product(node: Node) -> str:
    def side(factors: list[Node]) -> str:
        factors = [factor for factor in factors if factor != ONE] or [ONE]
        return latex(factors[0]) if len(factors) == 1 else r" \cdot ".join(map(_operand, factors))

    factors = node.args if node.kind == "mul" else (node,)
    top = side([factor for factor in factors if factor.kind != "inv"])
    below = [factor.args[0] for factor in factors if factor.kind == "inv"]
    return rf"\frac{{{top}}}{{{side(below)}}}" if below else _bracketed(top) if top[0] == "-" else top


def _call(node: Node) -> str:
    name, args = node.text, [latex(arg) for arg in node.args]
    if name in _SUFFIXES and len(args) == 1:
        return _base(node.args[0]) + _SUFFIXES[name]
    if name in _CALLS and len(args) == (2 if name in ("binomial", "root", "log") else 1):
        return _CALLS[name].format(*args).replace(r"\sqrt[2]", r"\sqrt")
    name = "arc" + name[1:] if name[1:] in TRIGONOMETRIC else name
    return rf"\operatorname{{{name}}}" + _bracketed(", ".join(args))


def _application(node: Node) -> str:
    if node.text.endswith("_"):
        return f"{_name(node.text[:-1])}_{{{_joined(node.args)}}}"
    if node.text.endswith("^"):
        return f"{_name(node.text[:-1])}^{{{latex(node.args[0])}}}{_bracketed(_joined(node.args[1:]))}"
    name = rf"\operatorname{{{node.text}}}" if re.fullmatch("[A-Za-z]{2,}", node.text) else _name(node.text)
    return name + _bracketed(_joined(node.args))


def _test(node: Node) -> str:
    match node.text, node.args:
        case "and", ():
            return r"\text{otherwise}"
        case "and" | "or", _:
            return _joined(node.args, rf" \text{{ {node.text} }} ")
        case "not", (inner,):
            return r"\text{not } " + latex(inner)
        case "prime", (number,):
            return latex(number) + r" \text{ prime}"
        case "≡", (number, residue, modulus):
            return rf"{latex(number)} \equiv {latex(residue)} \pmod{{{latex(modulus)}}}"
    return _relation(node)


def _relation(node: Node) -> str:
    rest = (
        f" {sign.translate(_TO_LATEX)} {latex(side)}"
        for sign, side in zip(node.text, node.args[1:], strict=True)
    )
    return latex(node.args[0]) + "".join(rest)


def _environment(name: str, rows: Iterable[Iterable[Node]]) -> str:
    body = r" \\ ".join(_joined(row, " & ") for row in rows)
    return rf"\begin{{{name}}} {body} \end{{{name}}}"


def _tuple(node: Node) -> str:
    if node.text in ("matrix", "column"):
        return _environment("pmatrix", (row.args if node.text == "matrix" else [row] for row in node.args))
    return _bracketed(_joined(node.args), node.text if len(node.text) == 2 else "()")


def _list(node: Node) -> str:
    if node.text == "parts":
        return r",\quad ".join(rf"\text{{({place}) }} {latex(arg)}" for place, arg in enumerate(node.args, 1))
    return _joined(node.args, r" \text{ or } " if node.text == "or" else r",\ ")


def _group(node: Node) -> str:
    ring, summands = node.text.translate(_TO_LATEX), []
    for order, times in zip(node.args[::2], node.args[1::2], strict=True):
        summand = ring if order == ZERO else f"{ring}/{_base(order)}"
        if times != ONE:
            summand = f"{summand if order == ZERO else _bracketed(summand)}^{{{latex(times)}}}"
        summands.append(summand)
    return r" \oplus ".join(summands)


def _worded(node: Node) -> str:
    before, _, after = node.text.partition("|")
    return f"{_words(before)} {latex(node.args[0])} {_words(after)}".strip()


def _series(node: Node) -> str:
    first, last, term = node.args
    index = _name(node.text).replace("ȷ", r"\jmath")
    return rf"\{node.kind}_{{{index}={latex(first)}}}^{{{latex(last)}}} {_operand(term)}"


_PRINTERS: dict[str, Callable[[Node], str]] = {
    "number": lambda node: re.sub(r"e\+?(.*)", r" \\cdot 10^{\1}", node.text),
    "symbol": lambda node: _name(node.text).replace("ȷ", r"\jmath "),
    "add": _sum,
    "mul": _product,
    "inv": _product,
    "neg": lambda node: "-" + _operand(node.args[0]),
    "sign": lambda node: node.text.translate(_TO_LATEX) + _operand(node.args[0]),
    "pow": lambda node: f"{_base(node.args[0])}^{{{latex(node.args[1])}}}",
    "call": _call,
    "apply": _application,
    "sum": _series,
    "prod": _series,
    "cases": lambda node: _environment("cases", zip(node.args[::2], node.args[1::2], strict=True)),
    "test": _test,
    "tuple": _tuple,
    "set": lambda node: _bracketed(_joined(node.args), "⦃⦄") if node.args else r"\emptyset",
    "list": _list,
    "ratio": lambda node: _bracketed(_joined(node.args, " : ")),
    "combination": lambda node: _joined(node.args, f" {node.text.translate(_TO_LATEX)} "),
    "group": _group,
    "relation": _relation,
    "dots": lambda _: r"\dots",
    "worded": _worded,
    "condition": lambda node: rf"{latex(node.args[0])} \quad {_words(node.text)}",
    "remark": lambda node: rf"{latex(node.args[0])} \quad ({_words(node.text)})",
    "qualified": lambda node: _QUALIFIERS[node.text] + latex(node.args[0]),
    "text": lambda node: _words(node.text),
}
