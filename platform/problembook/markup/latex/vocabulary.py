"""The commands that a formula may hold, beside those of symbols.txt. All are in amssymb, mathtools, mathrsfs
or amscd, or are spelled here in terms of those. Any other command has its formula shown as source.
"""

import re


def _names(text: str) -> set[str]:
    return set(text.split())


FUNCTIONS = _names(
    "Pr arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf injlim ker lg lim liminf "
    "limsup ln log max min projlim sec sin sinh sup tan tanh varinjlim varliminf varlimsup varprojlim"
)
# Each with its width, in characters.
SPACES = {
    **dict.fromkeys([*",:;! ", "thinspace", "medspace", "thickspace", "enspace", "enskip"], 1),
    **dict.fromkeys(
        ["negthinspace", "negmedspace", "negthickspace", "allowbreak", "nobreak", "mathstrut"], 0
    ),
    **dict.fromkeys(["displaystyle", "textstyle", "scriptstyle", "scriptscriptstyle"], 0),
    "quad": 2,
    "qquad": 4,
    "bmod": 4,
}
SKIPS = {"hspace", "hskip", "kern", "mkern", "mskip"}
EMS_PER_UNIT = {"em": 1, "ex": 0.43, "mu": 1 / 18, "pt": 0.1, "bp": 0.1, "mm": 0.28, "cm": 2.8, "in": 7.2}
DROPPED = _names(
    "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge sixptsize relax limits "
    "nolimits nonumber notag ensuremath"
)
COLOURS = {"color", "textcolor"}

ACCENTS = _names("acute bar breve check dot ddot dddot ddddot grave hat mathring tilde vec widehat widetilde")
ACCENT = re.compile(rf"\\(?:{'|'.join(sorted(ACCENTS))})\{{")
CAPITALS_ONLY = {"mathbb", "mathcal", "mathscr"}
ONE_ARGUMENT = ACCENTS | _names(
    "mathbf mathfrak mathit mathnormal mathrm mathsf mathtt boldsymbol pmb boxed phantom hphantom vphantom "
    "overline underline overbrace underbrace overleftarrow overrightarrow overleftrightarrow underleftarrow "
    "underrightarrow underleftrightarrow mathbin mathclose mathinner mathop mathopen mathord mathpunct "
    "mathrel mathclap mathllap mathrlap pmod pod mod operatorname smash"
)
TWO_ARGUMENTS = _names("frac dfrac tfrac cfrac binom dbinom tbinom overset underset stackrel")
WITH_OPTION = _names(
    "sqrt xleftarrow xrightarrow xleftrightarrow xLeftarrow xRightarrow xLeftrightarrow xhookleftarrow "
    "xhookrightarrow xmapsto xleftharpoondown xleftharpoonup xrightharpoondown xrightharpoonup "
    "xleftrightharpoons xrightleftharpoons"
)
# TeX sets the argument of any other command up to four times, which nesting multiplies.
SET_ONCE = CAPITALS_ONLY | _names(
    "frac dfrac tfrac cfrac binom dbinom tbinom sqrt overline underline mathbf mathfrak mathit mathrm "
    "mathsf mathtt mathbin mathop mathrel operatorname"
)
INFIXES = {"over": "frac", "choose": "binom", "atop": "genfrac{}{}{0pt}{}"}
INFIXES |= {"brace": r"genfrac\{\}{0pt}{}", "brack": "genfrac[]{0pt}{}"}
FONT_SWITCHES = {
    "rm": "mathrm",
    "bf": "mathbf",
    "it": "mathit",
    "sf": "mathsf",
    "tt": "mathtt",
    "cal": "mathcal",
}
TEXT_STYLES = _names("text textbf textit textmd textnormal textrm textsf texttt textup emph fbox")

OPERATOR = re.compile(
    r"\\(?:sum|(?:co)?prod|(?:o|i*)int|big(?:cap|cup|odot|oplus|otimes|sqcup|uplus|vee|wedge)|mathop"
    rf"|operatorname|(?:over|under)brace|{'|'.join(sorted(FUNCTIONS))})(?![a-zA-Z])"
)
SIZED = re.compile(r"[bB]igg?[lmr]?")
DELIMITERS = {*"()[]|/.<>", r"\{", r"\}", r"\|"} | {
    f"\\{name}"
    for name in _names(
        "langle rangle lbrace rbrace lbrack rbrack lceil rceil lfloor rfloor lgroup rgroup lmoustache "
        "rmoustache vert Vert lvert rvert lVert rVert backslash uparrow downarrow updownarrow Uparrow "
        "Downarrow Updownarrow lparen rparen"
    )
}

# KaTeX's other names for these commands.
RENAMED = dict(
    pair.split(":")
    for pair in _names(
        "Bbb:mathbb bm:boldsymbol bold:mathbf frak:mathfrak widecheck:check underbar:underline "
        "hbox:text lang:langle rang:rangle infin:infty isin:in exist:exists empty:emptyset alef:aleph "
        "alefsym:aleph sub:subset sube:subseteq supe:supseteq plusmn:pm sdot:cdot bull:bullet larr:leftarrow "
        "rarr:rightarrow harr:leftrightarrow lrarr:leftrightarrow uarr:uparrow darr:downarrow Larr:Leftarrow "
        "Rarr:Rightarrow Harr:Leftrightarrow Lrarr:Leftrightarrow lArr:Leftarrow rArr:Rightarrow "
        "hArr:Leftrightarrow lrArr:Leftrightarrow real:Re image:Im weierp:wp thetasym:vartheta dag:dagger "
        "ddag:ddagger colonequals:coloneqq equalscolon:eqqcolon coloncolon:dblcolon ratio:vcentcolon "
        "clubs:clubsuit hearts:heartsuit spades:spadesuit diamonds:diamondsuit varvdots:vdots space:enspace "
        "newline:allowbreak mathsfit:mathsf"
    )
)
LATIN_CAPITALS = _names("Alpha Beta Epsilon Zeta Iota Kappa Mu Nu Omicron Tau")
SPELLED = {
    **{name: rf"\mathbb{{{name[0].upper()}}}" for name in _names("N Z R Reals reals natnums Complex cnums")},
    **{name: rf"\mathrm{{{name[0]}}}" for name in LATIN_CAPITALS},
    **{name: rf"\operatorname{{{name}}}" for name in _names("arcctg arctg ch cosec cotg ctg cth sh tg th")},
    **{character: f"\\{character}" for character in "{}|#$%&_"},
    "Eta": r"\mathrm{H}", "Rho": r"\mathrm{P}", "Chi": r"\mathrm{X}", "omicron": "o", "lt": "<", "gt": ">",
    "argmax": r"\operatorname*{arg\,max}", "argmin": r"\operatorname*{arg\,min}",
    "plim": r"\operatorname*{plim}", "degree": r"{}^{\circ}", "notni": r"\not\ni",
    "llbracket": r"\mathopen{[\![}", "rrbracket": r"\mathclose{]\!]}", "S": r"\text{\S}", "P": r"\text{\P}",
    "pounds": r"\text{\pounds}", "\n": "\\ ", "\t": "\\ ", ">": r"\:",
}  # fmt: skip
# Commands with one argument, which stands for the `#`.
TEMPLATES = {
    "mathds": r"\mathrm{#\mkern-4.5mu l}",
    "bra": r"\langle{#}|", "ket": r"|{#}\rangle", "braket": r"\langle{#}\rangle", "set": r"\{{#}\}",
    "Bra": r"\left\langle{#}\right|", "Ket": r"\left|{#}\right\rangle", "Set": r"\left\{{#}\right\}",
    "Braket": r"\left\langle{#}\right\rangle", "overgroup": r"\overset{\frown}{#}", "vcenter": "{#}",
    "xlongequal": r"\overset{#}{=\joinrel=}", "xtwoheadrightarrow": r"\overset{#}{\twoheadrightarrow}",
    "xtwoheadleftarrow": r"\overset{#}{\twoheadleftarrow}",
}  # fmt: skip

MAX_COLUMNS = 60
# Each with the most columns that it takes.
ENVIRONMENTS = {
    **dict.fromkeys([f"{kind}matrix{star}" for kind in ["", *"pbBvV"] for star in ["", "*"]], MAX_COLUMNS),
    **dict.fromkeys(["array", "smallmatrix", "aligned", "alignedat"], MAX_COLUMNS),
    **dict.fromkeys(["cases", "dcases", "rcases", "drcases"], 2),
    **dict.fromkeys(["gathered", "subarray", "CD"], 1),
}
INNER_NAMES = {"align": "aligned", "alignat": "alignedat", "gather": "gathered", "equation": "gathered"}
INNER_NAMES |= {"darray": "array"}
