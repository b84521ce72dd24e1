"""What each piece of input renders as.

In the expected HTML, ⟨tex⟩ is a formula, ⟪tex⟫ a display, and the tags of a lone paragraph are left out.
"""

NOT_DRAWN = '<div class="source"><div class="note">This cannot be drawn here, so its source is shown.</div>'


def link(url, text=None):
    return f'<a href="{url}" rel="nofollow noopener noreferrer">{text or url}</a>'


def typed(text):
    return f'<code class="as-typed">{text}</code>'


def labelled(tag, *items):
    rows = "".join(
        f'<li><span class="label">{label}</span> <div><p>{text}</p></div></li>' for label, text in items
    )
    return f'<{tag} class="labelled">{rows}</{tag}>'


def align(rows):
    return rf"⟪\begin{{align*}}{rows}\end{{align*}}⟫"


DELIMITERS = [
    (r"$a$, \(b\), $$c$$ and \[d\] and text", "⟨a⟩, ⟨b⟩, ⟪c⟫ and ⟪d⟫ and text"),
    ("$a$$b$ $ c $", "⟨a⟩⟨b⟩ ⟨c⟩"),
    ("$$\na\n=\n- b\n$$", "⟪a = - b⟫"),
    (r"$x \text{ if $y$ is}$", r"⟨x \text{ if $y$ is}⟩"),
    ("$a_1 * b_2 * c < d$", "⟨a_1 * b_2 * c &lt; d⟩"),
    ("**$n$**th and **Answer:**$x$", "<strong>⟨n⟩</strong>th and <strong>Answer:</strong>⟨x⟩"),
    ("It costs $5 or $10.", "It costs $5 or $10."),
    ("From $5-$10, or 5$ and 6$.", "From $5-$10, or 5$ and 6$."),
    ("**$10**; $x$, US$ 5 and US$ 6", "<strong>$10</strong>; ⟨x⟩, US$ 5 and US$ 6"),
    ("**$ 2n $** and $2n $-gon", "<strong>⟨2n⟩</strong> and ⟨2n⟩-gon"),
    ("It costs $5, so let $x$ be 2.", "It costs $5, so let ⟨x⟩ be 2."),
    (r"\$5 and $\$6$, $2\times$3", r"$5 and ⟨\$6⟩, ⟨2\times⟩3"),
    ("Let $x be odd and $y$ even.", "Let $x be odd and ⟨y⟩ even."),
    ("One $a\n\nand $b$", "<p>One $a</p><p>and ⟨b⟩</p>"),
    ("$$ a\n\nThen we have that\n$$b$$", "<p>$$ a</p><p>Then we have that ⟪b⟫</p>"),
    (r"$\frac{1}{3}", r"⟨\frac{1}{3}⟩"),
    (r"So \[ \frac{a_1}{b*c", "So " + typed(r"\[ \frac{a_1}{b*c")),
    ("> \\[\n> a > b\n> \\]", "<blockquote><p>⟪a &gt; b⟫</p></blockquote>"),
    (r"\boxed{\frac12} or \alpha_1, \sqrt2", r"⟨\boxed{\frac12}⟩ or ⟨\alpha_1⟩, ⟨\sqrt2⟩"),
    (r"\boxed{all $n$}", '<span class="boxed">all ⟨n⟩</span>'),
    (r"\begin{pmatrix}1&2\end{pmatrix}", r"⟪\begin{pmatrix}1&amp;2\end{pmatrix}⟫"),
    ("```math\na_1\n```", "⟪a_1⟫"),
]

FORMULAS = [
    (r"See \eqref{b}. \begin{equation}\label{b}x\end{equation}", r"See (1). ⟪x\tag{1}⟫"),
    (r"\eqref{eq:far_away}", "(eq:far_away)"),
    (r"\begin{align}a\nonumber\\b\\c\tag{*}\\\end{align}", align(r"a\\b\tag{1}\\c\tag{*}")),
    (r"\begin{eqnarray*}a&=&b\end{eqnarray*}", align("a&amp;= b")),
    (r"$$\begin{align*}a\end{align*}$$", align("a")),
    (r"\begin{multline}a\\b\end{multline}", r"⟪\begin{gathered}a\\b\end{gathered}\tag{1}⟫"),
    (r"\begin{align*}a\\\intertext{so}b\qedhere\end{align*}", align("a") + "so" + align("b")),
    (r"\[\begin{aligned}a\tag1\\b\tag2\end{aligned}\]", align(r"a\tag{1}\\b\tag{2}")),
    (r"\begin{alignat*}{99999999}a&b\end{alignat*}", r"⟪\begin{alignat*}{1}a&amp;b\end{alignat*}⟫"),
    (r"$$a\eqno(2)$$ $b\tag{3}$", r"⟪a\tag*{$(2)$}⟫ ⟨b\quad\text{(3)}⟩"),
    (r"$\begin{array}{@{}*{2}{c}|p{2cm}}a\end{array}$", r"⟨\begin{array}{cc|l}a\end{array}⟩"),
    (r"$\begin{cases*}1&if $x$\end{cases*}$", r"⟨\begin{cases}1&amp;\text{if $x$}\end{cases}⟩"),
    (r"$\begin{bsmallmatrix}a\end{bsmallmatrix}$", r"⟨\left[\begin{smallmatrix}a\end{smallmatrix}\right]⟩"),
    (r"$\mathbbm{1}+\mathds{R}\mbox{ a}\ $", r"⟨\mathds{1}+\mathbb{R}\text{ a}\ ⟩"),
    ("$\\begin{cases}0&a\n\n1&b\\end{cases}$", r"⟨\begin{cases}0&amp;a\\ 1&amp;b\end{cases}⟩"),
    (r"$50% + #A$", r"⟨50\% + \#A⟩"),
    ("\\[a + 1 % by parts\n+ b\\]", "⟪a + 1 + b⟫"),
    (r"$x_\max \big{(}$", r"⟨x_{\max} \big(⟩"),
    (r"$\{1, 2}$ $\left\{a\right, b\}$", r"⟨\{1, 2\}⟩ ⟨\left\{a\right., b\}⟩"),
    (r"$\lcm(a)\in\Q$", r"⟨\operatorname{lcm}(a)\in{{\mathbb{Q}}}⟩"),
    (r"\[\xymatrix{A\ar[r]&B}\]", NOT_DRAWN + r"<pre>\xymatrix{A\ar[r]&amp;B}</pre></div>"),
    (r"\begin{tikzcd}A\end{tikzcd}", NOT_DRAWN + r"<pre>\begin{tikzcd}A\end{tikzcd}</pre></div>"),
]

MACROS = [
    (r"\newcommand{\R}{\mathbf{R}}$\R^2, x_\R$", r"⟨\mathbf{R}^2, x_{\mathbf{R}}⟩"),
    (r"\newcommand*\n[2][2]{|#2|_{#1}}$\n{x}\n[p]y$", "⟨|x|_{2}|y|_{p}⟩"),
    (r"\def\Q{\mathbb Q}$\bar\Q\frac\Q\Q$", r"⟨\bar{\mathbb Q}\frac{\mathbb Q}{\mathbb Q}⟩"),
    (r"\def\p#1#2{#1#2}$\p\alpha x$", r"⟨\alpha x⟩"),
    (r"\def\b{\c}\def\c#1{(#1)}$\b{\b x}$", "⟨((x))⟩"),
    (r"\DeclareMathOperator*{\E}{E}$\E_x$", r"⟨\operatorname*{E}_x⟩"),
    (r"\DeclarePairedDelimiter\abs||$\abs*{x}$", r"⟨\left| x\right|⟩"),
    (
        r"\DeclarePairedDelimiter\f\lfloor\rfloor$\f[\big]x$",
        r"⟨\mathopen{\big\lfloor}x\mathclose{\big\rfloor}⟩",
    ),
    (r"\let\old\phi\let\phi\varphi\let\varphi\old$\phi\varphi$", r"⟨\varphi\phi⟩"),
    (r"\def\be{\begin{equation*}}\def\ee{\end{equation*}}\be x\ee", "⟪x⟫"),
    (r"$\newcommand{\x}{y}$Take $\x$", "Take ⟨y⟩"),
    (r"\newcommand\G{\ensuremath{G_1}\xspace}\G is $\G$", "⟨G_1⟩ is ⟨{G_1}⟩"),
    (r"\providecommand\alpha{a}\providecommand\z{b}$\alpha\z$", r"⟨\alpha b⟩"),
    (r"\newcommand\e[1][]{\ifx\relax#1\relax E\else E_#1\fi}$\e\e[x]$", "⟨E E_x⟩"),
    (r"\newcommand\e[1][]{\ifthenelse{\equal{#1}{}}{E}{F}}$\e\e[x]$", "⟨EF⟩"),
    (r"\NewDocumentCommand\e{so}{\IfBooleanT{#1}{S}\IfValueTF{#2}{#2}{N}}$\e*\e[x]$", "⟨SNx⟩"),
    (r"\newenvironment{h}[1]{#1:\bfseries}{}\begin{h}{A}b\end{h}", "<div><p>A:<strong>b</strong></p></div>"),
    (r"\usepackage[a]{b}\setlength\parindent{0pt}\vspace*{1em}\noindent Text", "Text"),
    (r"the \vspace command", "the " + typed(r"\vspace") + " command"),
    (r"$\def\a#1.{\a#1#1.}\a x.$", typed(r"\def\a\#1.{\a\#1\#1.}\a x.")),
]

TEXT = [
    (
        r"\emph{a \textbf{$b$}} {\bf c} {\it d\/}",
        "<em>a <strong>⟨b⟩</strong></em> <strong>c</strong> <i>d</i>",
    ),
    (r"\bf a \it b", "<strong>a </strong><i>b</i>"),
    (r"Pl\"ucker, Erd\H{o}s, {\v C}ech, Stra\ss e, \'{\i}, \L{}o\'s", "Plücker, Erdős, Čech, Straße, í, Łoś"),
    ("``a'' or ``b\", `c' and `d', f''", "“a” or “b”, ‘c’ and ‘d’, f&#x27;&#x27;"),
    ("Lemma~2, ~5, a ~ b, 1--2, a---b, --help", "Lemma\xa02, ~5, a ~ b, 1–2, a—b, --help"),
    (r"\#1 \& \{a\} \_ \% \dots\\[2pt]b", "#1 &amp; {a} _ % …<br>b"),
    ("the set {1, 2}", "the set {1, 2}"),
    ("50% of it, 50 % of it, n % m, what % rise", "50% of it, 50 % of it, n % m, what % rise"),
    ("a\n  % gone $ {\nb. % gone\nc", "a b. c"),
    ("\\emph{a} b % gone\nis 5 % more", "<em>a</em> b is 5 % more"),
    (r"a\iffalse gone\fi\begin{comment}gone\end{comment}", "a"),
    ("Text\n\n        indented $x$", "<p>Text</p><p>indented ⟨x⟩</p>"),
    (r"\url{https://a.org/~b_c%20#d}", link("https://a.org/~b_c%20#d")),
    (r"\href{https://a.org/b\_c}{see https://d.org}", link("https://a.org/b_c", "see https://d.org")),
    (r"\cite[p.~2]{a,b} \citep[see][]{c}", "[a, b, p.\xa02] [see c]"),
    (r"a\footnote{b $c$}", '<p>a<sup>1</sup></p><ol class="footnotes"><li>b ⟨c⟩</li></ol>'),
    (r"\section{A}\label{s}\subsection*{B}\cref{s}", "<h3>1\u2002A</h3><h4>B</h4><p>Section\xa01</p>"),
    (r"\verb|$a_%|, \foo{b}", "<code>$a_%</code>, " + typed(r"\foo") + "{b}"),
    (r"\textif{a} \textcolor{red}{b}", "a <span>b</span>"),
]

ENVIRONMENTS = [
    (r"\begin{itemize}\item a\item b\end{itemize}", "<ul><li><p>a</p></li><li><p>b</p></li></ul>"),
    (r"If \begin{enumerate}\item a\end{enumerate} so", "<div>If <ol><li><p>a</p></li></ol> so</div>"),
    (r"\begin{enumerate}[(i)]\item a\item b\end{enumerate}", labelled("ol", ("(i)", "a"), ("(ii)", "b"))),
    (r"\begin{enumerate}[label=\Alph*),start=2]\item a", labelled("ol", ("B)", "a"))),
    (r"\begin{enumerate}[{Case} 1:]\item a\end{enumerate}", labelled("ol", ("Case 1:", "a"))),
    (r"\begin{itemize}\item[{$[0,1)$}] a\end{itemize}", labelled("ul", ("⟨[0,1)⟩", "a"))),
    (
        r"\newtheorem{s}{Satz}\begin{s}[Euler]\label{e}a\end{s}\ref{e}",
        '<div><div class="theorem"><p><span class="lead"><strong>Satz 1</strong> (Euler).</span> '
        "a</p></div>1</div>",
    ),
    (
        r"\begin{proof}a\end{proof}",
        '<div class="proof"><p><em class="lead">Proof.</em> a <span class="qed">□</span></p></div>',
    ),
    (
        r"\begin{puzzle}a\end{puzzle}",
        '<div class="theorem"><p><span class="lead"><strong>Puzzle.</strong></span> a</p></div>',
    ),
    (
        r"\begin{tabular}{l|r}\toprule a&$b$\\\multicolumn{2}{c}{c\&d}\\\hline\end{tabular}",
        '<div class="table"><table class="tabular"><tbody>'
        '<tr class="rule-above"><td class="rule-right">a</td><td class="right">⟨b⟩</td></tr>'
        '<tr class="rule-below"><td class="center" colspan="2">c&amp;d</td></tr></tbody></table></div>',
    ),
]

MARKDOWN = [
    ("### A\n##### B", "<h3>A</h3><h4>B</h4>"),
    ("a\n---\nb\n===", "<p>a</p><hr><p>b ===</p>"),
    ("3. a\n7. b", '<ol start="3"><li value="3">a</li><li value="7">b</li></ol>'),
    ("- a\n\\[\n- b\n\\]", "<ul><li>a ⟪- b⟫</li></ul>"),
    ("Show:\n(a) this,\n(b) that", "Show:<br> (a) this,<br> (b) that"),
    ("a\\\\\n(b) \\[c\\]\n(d) e", "a<br>(b) ⟪c⟫ (d) e"),
    ("2*3*4, x**2 + y**2, (a)_i + b_{j}", "2*3*4, x**2 + y**2, (a)_i + b_{j}"),
    ("`$a$ \\b` `f'(x)` ~~c~~", "<code>$a$ \\b</code> <code>f&#x27;(x)</code> <s>c</s>"),
    (
        "```tex\n% $a$ \\def\\b{c}",
        '<div class="listing"><div class="note">tex</div><pre><code>% $a$ \\def\\b{c}</code></pre></div>',
    ),
    (
        "| a | b |\n|---|--:|\n| $|x|$ | |y| z |\nafter",
        '<div class="table"><table><thead><tr><th>a</th><th class="right">b</th></tr></thead>'
        '<tbody><tr><td>⟨|x|⟩</td><td class="right">|y| z</td></tr></tbody></table></div><p>after</p>',
    ),
    ("[a $b$](https://a.org/c_(d)) f[x](y)", link("https://a.org/c_(d)", "a ⟨b⟩") + " f[x](y)"),
    ("See https://a.org/b_c_.d.", f"See {link('https://a.org/b_c_.d')}."),
    ("[1]: a note", "[1]: a note"),
]

UNSAFE = [
    ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
    ("[a](javascript:alert(1))", "[a](javascript:alert(1))"),
    (r"\href{javascript:alert(1)}{a} \url{data:,b}", "a (javascript:alert(1)) data:,b"),
    (r'\url{https://a.org/"onclick="b}', link("https://a.org/&quot;onclick=&quot;b")),
    ("![a](https://a.org/b.png)", "![a](https://a.org/b.png)"),
    (r"$\href{javascript:a}{b}$", typed(r"\href{javascript:a}{b}")),
    ("$</span><b>$", "⟨&lt;/span&gt;&lt;b&gt;⟩"),
    ("$a$ \ufffc0\ufdd0 &#xfffc;0&#xfdd0; \0\ud800", "⟨a⟩ \ufffd0\ufffd \ufffc0\ufffd \ufffd\ufffd"),
]

CASES = [*DELIMITERS, *FORMULAS, *MACROS, *TEXT, *ENVIRONMENTS, *MARKDOWN, *UNSAFE]
