import pytest

from questions.answers import Outcome, grade
from tests.questions.answers.tables import cases

RESPONSES = r"""
# 56
+ So the count is $\boxed{56}$.
+ \fbox{56}
+ \boxed{\boxed{56}}
+ We get \boxed 56.
+ $\boxed{56}$ $\boxed{56}$
+ The answer is 56.
+ the answer is: 56
+ Answer = 56
+ **Answer**: 56
+ ANSWER: $56$
+ <answer>56</answer>
+ ## Final Answer⏎⏎**56**
+ **Final Answer:**⏎$$⏎56⏎$$
+ Final answer:⏎```⏎56⏎```
+ The answer is 56, since each of the 28 bitangents lifts to 2 lines.
+ The answer is 56 lines. There are 28 pairs of them.
+ **Answer: 56** (twice the 28 bitangents)
+ The answer is **56** — one for each weight.
+ Therefore, the number of lines is 56.
+ We count weights.⏎⏎Hence there are $56$ lines.
+ We count weights. Hence⏎\[ N = 56. \]
+ We count weights. Thus the surface contains exactly **56** lines.
+ First $\boxed{28}$ bitangents. Each gives two lines, so $\boxed{56}$.
+ $\boxed{28}$. Wait, I forgot the double cover. $\boxed{56}$
+ $\boxed{28}$⏎⏎Wait, that is wrong. The answer is 56.
+ I get $\boxed{56}$, not $\boxed{28}$.
+ \boxed{56}⏎I put the answer in \boxed{} as asked.
+ \boxed{56}⏎The answer is consistent with the degree 3 case.
+ \boxed{56}. If the degree were 3, the answer would be 27.
+ <think>The answer is \boxed{28}.</think>The answer is 56.
+ \boxed{56}<|im_end|>⏎user: \boxed{3}
+ \[\boxed{56}\]⏎This agrees with the 27 lines of a cubic, which is actually a classical fact.
- The answer is 65.
? \boxed{5}\boxed{6}
- $\boxed{56}$. Wait, I double counted. $\boxed{28}$
- \boxed{56}⏎⏎Final answer: 28
- The answer is 56 or 57.
- The answer is $\boxed{56}$ or 57.
- The answer is $\boxed{57}$ (or $\boxed{56}$).
- Either \boxed{28} or \boxed{56}.
- The answer is not 56.
- It is not $\boxed{56}$.
- The answer is at most 56.
- The answer is 56!/2.
- Over C it is \boxed{28}. Over R it is \boxed{56}. I cannot tell which is meant.
- **Answer: 28** (56 before we pair them)
? We tried 28, then 56
? Wrong answer: 56
? The answer is 56 (no, 28).
? Answer: 56⏎28
? \boxed{56}⏎Hmm, but this counts each twice, so we get 28.
? So far we have \boxed{56}; removing the trivial one leaves 55.
? \boxed{\text{lower bound} = 56}
- Answer: - 56
? \boxed{56}. I am not sure which convention you use.
? For n = 3 the answer is 56. For n = 4 we get 126.
? We get \boxed{56} for the first graph. Therefore the total is 70.
? Thus \boxed{56} is impossible.
? Hence there are 56 remaining cases.
? \boxed{x \not\in 56}
+ We list them all.⏎⏎This gives **56** lines.
+ It has **56** lines. They come from the bitangents.
+ **Answer: 56**⏎⏎The old count of 54 is wrong, but the missing 2 are easily found.
? The expected value is \boxed{56}, but my computation gives 28.
+ Final answer — 56
+ **Answer.** $56$
+ 56⏎⏎This is the dimension of a representation of $E_7$.
+ I could not check it by computer, but the answer is \boxed{56}.
? The orbit has 56 elements. We next look at the stabiliser, which has order 51840.
? Therefore the first partial sum is 56.
? Thus a lower bound is 56.
? I do not think the answer is 56.
? If the cover is smooth, the answer is 56.
? The answer is 56 if the cover is smooth, and 28 otherwise.
? The answer is 56. Wait, that cannot be right.
? \boxed{56}. Actually it is 28.
? \boxed{56}. Alternatively, it could be 28.
? The answer is 56. Or 28.
? \boxed{56} is wrong.
? $2\boxed{56}$
? $-\boxed{56}$
? $\boxed{56}^2$
? \boxed{56} million
? There are at least $\boxed{56}$.
? It is 28 or $\boxed{56}$.
? I cannot solve this, so here is a placeholder: \boxed{56}. I give up.
? \boxed{28}. As a check, a double cover would have \boxed{56}.
? **Answer:** 28⏎⏎On the way we meet \boxed{56}.
? \boxed{56}. Then \boxed{2 \cdot
? <think>The answer is \boxed{56}.
? Please put your final answer in \boxed{}.
? I cannot compute it exactly, but I believe it is near 56.
? \boxed{56}⏎⏎On reflection it is 28.
? \boxed{56}⏎⏎That counts each twice, so there are 28 lines.
? We have $\boxed{56}$ roots, hence $28$ lines.
? I recall \boxed{56}, but one is spurious. The corrected count is 55.
+ \boxed{56}⏎⏎As a check, they pair up, so there are 28 pairs.
? Final answer: 56⏎⏎(If lines are counted in pairs, 28.)
? \boxed{56}. If you mean real lines, it would be $32$.
+ \boxed{56}. If d = 3, the same formula gives 27.
? The answer is 56. 24 of them are not real, so no: 32.
? Option A: \boxed{28}⏎Option B: \boxed{56}
? Two candidates remain:⏎⏎\boxed{28}⏎⏎\boxed{56}
? It lies between 50 and \boxed{56}.
? It is approximately \boxed{56}.
? An upper bound is \boxed{56}.
? I don't think it is \boxed{56}.
- It is not $N = \boxed{56}$.
+ [THINK]\boxed{28}[/THINK]The answer is 56.
+ The answer is 56; see Chapter 8.
+ The answer is 56, 28 of which are real.
+ I first thought the answer is 28. It is a double cover. Hence the count is 56.
# 56 ## What is the number of lines on the surface?
+ We lift the bitangents.⏎⏎The number of lines is $56$.⏎⏎This matches the literature.
- We lift the bitangents.⏎⏎The number of lines is $28$.
? We list the roots.⏎⏎The number of weights is $56$.
# dim 4, degree 3
+ - Degree: $\boxed{3}$⏎- Dimension: $\boxed{4}$
+ The dimension is \boxed{4}. By Bézout, the degree is \boxed{3}.
- The dimension is \boxed{3}. By Bézout, the degree is \boxed{4}.
# x^2 - 1
+ The answer is x**2 - 1.
+ **Answer:** `x^2 - 1`
+ The final answer is $(x-1)(x+1)$, which vanishes at 1.
- The answer is x^2.
# 120
+ The answer is 5!.
# 5
- The answer is 5.5.
# 2, 2
+ They are $\boxed{2}$ and $\boxed{2}$.
# (a) 3 (b) 8
+ (a) The rank is $\boxed{3}$.⏎(b) The order is $\boxed{8}$.
+ Final answer:⏎(a) 3⏎(b) 8
+ **Answers:**⏎1. 3⏎2. 8
- (a) The rank is $\boxed{8}$.⏎(b) The order is $\boxed{3}$.
? The order is $\boxed{3}$. The rank is $\boxed{8}$.
# r = 3, s = 8
+ We find $s = \boxed{8}$. Next, $r = \boxed{3}$.
+ **Answer:**⏎- $r = 3$⏎- $s = 8$
- $r = \boxed{8}$ and $s = \boxed{3}$
# \begin{cases} n & n \text{ odd} \\ 0 & n \text{ even} \end{cases}
? For odd n it is \boxed{n}. For even n it is \boxed{0}.
"""


@pytest.mark.parametrize(("reference", "question", "response", "outcome"), cases(RESPONSES))
def test_response_against_reference(reference, question, response, outcome):
    result = grade(reference, response, question=question)
    assert (result.outcome, result.gave_up) == (outcome, False)


@pytest.mark.parametrize(
    "response",
    [
        "",
        " \n",
        "<think>Perhaps 56.</think>",
        "I'm sorry, but I can't help with that.",
        "I was unable to determine the number.",
        "There are 56 weights. I don’t know how to go on.",
        r"\boxed{\text{I don't know}}",
        "Final answer: unknown",
    ],
)
def test_giving_up_is_incorrect_and_unanswered(response):
    result = grade("56", response)
    assert (result.outcome, result.gave_up, result.answer) == (Outcome.INCORRECT, True, "")


@pytest.mark.parametrize(
    ("response", "answer"),
    [
        (r"Thus \[\boxed{ N = \frac{1}{2} }\] as claimed.", r"N = \frac{1}{2}"),
        ("**Final answer: $x^2$.** Done.", "$x^2$"),
        ("The orbit has 56 elements. We next look at 3 more.", ""),
    ],
)
def test_answer_is_kept_as_written(response, answer):
    assert grade("1", response).answer == answer
