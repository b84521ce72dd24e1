"""The turns of phrase by which a response announces, corrects, hedges or withholds its answer."""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_DELIMITER = r"(?:[\s$*]|\\[()\[\],;! ]|\\q?quad|\\text\{)"
_VALUE = r"(?:\b\d|\$|\\[(\[])"

THOUGHTS_END = _any_of(r"</(?:think|thinking|thought|reasoning)>", r"\[/think\]")
THOUGHTS_START = _any_of(r"<(?:think|thinking|thought|reasoning)>", r"\[think\]")
TURN_END = _any_of(r"<\|(?:im_start|im_end|endoftext|eot_id|end)\|>", "</s>")

# How an answer is put forward.
ANNOUNCEMENT = _any_of(
    r"answers?(?:(?P<tag>>)",
    r"(?P<colon>[*_}]{0,3}(?: \([\w ]{1,20}\))? ?[:：=—]\}?|\.(?:\*\*|\}))",
    r"(?P<heading>[*_.]{0,4} ?(?=\n|\Z))",
    r"(?: to (?:the|this|your) \w+)?[*_]{0,2} (?:is|are|(?:must|should|will) be)\b:?)",
)
FINAL = _any_of(r"\b(?:final|corrected|correct|revised) \Z", r"<\Z")
HEADING_START = _any_of(r"[#*_ \d.]*(?:\\textbf\{)?(?:(?:the|my) )?(?:final )?")
DISCOUNTED = _any_of(r"\b(?:wrong|incorrect|bound|naive|partial|intermediate|previous|earlier|so far)\b")
CLAUSE_END = _any_of(r"[.!?\n]", r"\b(?:but|so(?! far)|therefore|thus|hence|however)\b")
CONCLUSION = _any_of(
    r"(?:therefore|thus|hence|so|consequently|finally|altogether|in (?:conclusion|total|summary))\b,?",
    r"we (?:conclude|obtain|get|find)(?: that)?\b|it follows that",
    r"\W{0,4}(?:final result|result|conclusion)\W{0,4}[:.\n][*:]{0,3}",
    r"(?=the (?:count|total|result|required|desired)\b)",
    r"(?=there (?:is|are) )",
)
COMMENT = re.compile(r"(?!therefore|thus|hence|then|instead|really|indeed|exactly|equal)[a-z]{4,} ")
EXPLAINED_VERDICT = _any_of(r"(?:yes|no), (?!.*\b(?:yes|but|if|unless|except|or|maybe|perhaps|wait|I)\b)")
PLEASANTRY = _any_of(
    r"I hope|hope this|let me know|feel free|would you like|confidence\b",
    r"this (?:matches|agrees|is consistent|completes)\b(?![^.]*\b(?:not|but|only|except|step|case|part)\b)",
)
STATEMENT = re.compile(r"\**The ([A-Za-z -]{3,80}) (?:is|equals) ([^\n]{1,200}?)\.?\**\.?")
EXPLANATION = _any_of(
    r",? (?:because|since|as (?:shown|claimed|required|expected|desired))\b",
    r", (?:which|as|by|obtained|achieved|attained|corresponding|that is)\b",
    r", i\.e\.",
    r" [—–] (?=[a-z]{2})",
    r"(?:[;:]| -) (?=(?:each|see|cf|indeed|one for|this|these)\b)",
    r", (?=\d+ of (?:which|them)\b)",
)

# How it is taken back, or set beside another.
CORRECTION = _any_of(
    r"\b(?:wait|actually|correction|corrected|mistake|slip|wrong|incorrect|error|recheck\w*|redo\w*|oops)\b",
    r"\b(?:disregard|scratch that|second thought|miscount\w*|forgot)\b",
)
RETRACTION = _any_of(
    r"\b(?:wait|oops|hmm+|disregard|scratch that|second thought|on reflection|retract|I made an?|I forgot)\b",
    r"(?:\A\W{0,9}|\b(?:this|that|which|it|answer|value|result|above) ?)(?:(?:must|may|might) )?"
    r"(?:is|was|be|seems|'s) (?:wrong|incorrect|false|not (?:right|correct|the answer))\b",
    r"\b(?:cannot|can't) be (?:right|correct)\b",
    r"\b(?:correct(?:ed)?|revised|true|right|actual|real) (?:value|count|number|total|result|one) is\b",
    r"\b(?:correction|edit|update|erratum)\W{0,3}[:.]",
    r"\bno(?:[.!:;]| ?[—–]| - )",
    rf"\b(?:actually|no,|sorry|should (?:be|have been))[^.\n]{{0,80}}{_VALUE}",
    r"\A[\s.*$]{0,9}-?\d+\W{0,3}(?:\n|\Z)",
    rf"\A[^.\n]{{0,80}}\b(?:leav(?:es|ing)|subtract|divid|multipl[yi])[^.\n]{{0,80}}{_VALUE}",
)
CONTRAST = _any_of(
    r"\b(?:but|however|instead|in fact|really)\b[^.\n]{0,80}"
    rf"(?:\b(?:is|be|are|gets?|gives?|obtain|yields?|leaves|find|think|to)|'s|=) (?:only |just )?\**{_VALUE}"
)
SPECIAL_CASE = _any_of(r"\b(?:for|when|at) \W{0,2}\w ?= ?\d[^.\n]*\Z")
LATER_RESULT = _any_of(rf"\b(?:is|get|gives|obtain):? \**{_VALUE}")
CONSEQUENCE = _any_of(
    r"\b(?:so|hence|thus|therefore|namely|we (?:get|obtain)|leav(?:es|ing)|the (?:count|total|result) is),?"
    r"(?: [a-z]+){0,6} (?:\$|\\\(|\*\*)?(-?\d+)(?:\$|\\\)|\*\*)?(?: [a-z]+){0,2}\.?\Z"
)
# "If lines are counted in pairs, 28." A test ("if n = 2") or another problem ("if it were a cubic") is none.
OTHER_READING = _any_of(
    r"(?:\A|[.(\n*:;])\W{0,3}(?:if|unless|in case|assuming|should you)\b(?![^.,\n]{0,40}= ?\d)"
    r"(?:(?=[^.\n]{0,160}\b(?:count|mean|intend|want|identif|convention|includ|exclud|allow|consider))"
    r"|(?![^.\n]{0,160}\bwould\b))"
    r"[^.\n]{0,160}?(?:[,:]|\b(?:is|are|be|gets?|gives?|obtains?|becomes|then|to)|'s) \**"
    r"(-?\d[\d,/]{0,40}|\$[^$\n]{1,80}\$|\\\([^\n]{1,80}?\\\))\**(?: [a-z]+)?(?:[.)](?!\d)|\n|\Z)"
)
CANDIDATES = _any_of(
    r"\b(?:two|both|several) (?:candidates|possibilities|options|(?:possible|plausible) answers)\b",
    r"\b(?:option|candidate|possibility) [a1]\b",
)
INDECISION = _any_of(
    r"\b(?:cannot|can't|can not|unable to|could not|couldn't) (?:decide|tell|choose|say) (?:which|between)",
    r"\b(?:not sure|unsure|unclear|not certain|do not know|don't know) which",
    r"\b(?:just as|equally) plausible",
    r"\bone of (?:these|the two) (?:is|must)",
)
ALTERNATIVE = _any_of(
    r"\b(?:alternatively|possibly|perhaps|maybe|depending on)\b",
    r"\b(?:could|might|may) (?:also |well |equally )?be\b",
    r"\b(?:other|another|different) (?:convention|interpretation|reading|possibility|candidate)\b",
)
ANOTHER_VALUE = _any_of(rf"(?:{ALTERNATIVE.pattern}|[(.\n] ?or\b)[^.\n]{{0,60}}{_VALUE}")
ASIDE = _any_of(
    r"\b(?:check|verif\w+|remark|note|comparison|for (?:example|instance)|e\.g|by the way|aside)\b",
    r"\b(?:similarly|special case|would|were|agrees|consistent|matches)\b",
)

# How it is withheld.
GIVING_UP = _any_of(
    r"\b(?:I|we)(?:'m| am| was| are| were| have)?(?: \w{1,12}ly)? "
    r"(?:cannot|can't|can not|could not|couldn't|unable to|not (?:been )?able to|failed to|won't|will not)"
    r"(?: \w{1,12}ly)? (?:solve|answer|determine|compute|calculate|finish|provide|find|give|complete|help"
    r"|assist|derive|work|do|obtain|produce)\b",
    r"\bI (?:(?:do not|don't) (?:know|have (?:an?|the|enough))|give (?:up|no)|have no (?:idea|answer))\b",
    r"\bI (?:must |will |have to )?(?:decline|stop here|ran out of)\b",
    r"\b(?:this|it) is (?:too (?:hard|difficult|complex|large)|infeasible|not feasible) (?:for me )?to\b",
    r"\bbeyond (?:my|what I)\b",
    r"\A\W{0,9}(?:sorry\W{1,3})?(?:unable to|cannot|can't) (?:solve|answer)",
)
GUESS = _any_of(
    r"\b(?:guess|believe|think|expect|suspect|likely|probably|but|however|still|therefore|thus|hence)\b"
    rf"[^\n]{{0,200}}{_VALUE}"
)
NO_ANSWER = _any_of(
    r"(?:\\[a-z]+\{|[\s$*]|\\[(\[])*(?:unknown|n/a|\?+|no answer|unsure|not sure|unsolved|no idea"
    r"|(?:cannot|unable to) (?:determine|solve|answer|compute))(?:[\s$*.}]|\\[)\]])*"
)

# What may stand right beside a box.
NEGATION_BEFORE = _any_of(
    rf"(?:(?:\bnot|n't|\bnever|\bcannot)(?: be| equal(?: to)?)?|\\neq?|≠|rather than)"
    rf"{_DELIMITER}*(?:\w ?= ?)?\Z"
)
CHANGE_BEFORE = _any_of(
    r"(?:\d|[+/^_<≤≥]|\S ?[->]|\\(?:cdot|times|pm|[lg]eq?|approx|sqrt)|(?:\\frac|\\sqrt|[\^_}])\{) ?\Z",
    rf"\b(?:at (?:least|most)|(?:more|less|fewer|greater) than|twice|half of|minus|negative){_DELIMITER}+\Z",
    rf"(?:\S or|\brules? out|\bexcludes?|\brejects?){_DELIMITER}+\Z",
    r"\bso far\b[^.\n]*\Z",
    rf"\b(?:approximately|roughly|between \S+ and){_DELIMITER}+\Z",
    rf"\ban? (?:upper|lower) bound (?:is|of){_DELIMITER}+\Z",
    r"(?:\bnot|n't) (?:think|believe|claim)\b[^.,;\n]*\Z",
)
CHANGE_AFTER = _any_of(
    r" ?(?:[\^_!+/\d]|- ?[\d\\]|\\(?:cdot|times|pi|sqrt|frac|pm|pmod)\b)",
    rf"{_DELIMITER}*(?:hundred|thousand|million|billion|dozen|times|squared|cubed|factorial|plus|minus)\b",
    rf"{_DELIMITER}*(?:mod|modulo|up to|or (?:more|less|fewer|so)|is (?:not|only|too|an? (?:upper|lower)))\b",
    rf"{_DELIMITER}*(?:cannot|can't|does not|doesn't|isn't|fails|is (?:impossible|excluded|ruled))\b",
    rf"{_DELIMITER}*(?:, )?(?:if|unless|when|otherwise)\b",
    rf"{_DELIMITER}*(?:,|,? ?and){_DELIMITER}+-?\d",
)
OR_AFTER = _any_of(rf"(?:{_DELIMITER}|[,(])*or\b\}}?(?! (?:equivalently|in other|more|less|fewer|so)\b|,)")
LABEL_BEFORE = re.compile(
    r"(?:^|[\s$,;]|\\[(\[])(\\?[A-Za-z]+(?:[_^](?:\w|\{[\w,]+\})){0,2}(?:\([\w,]+\))?) ?= ?\$?\Z"
)
NAME_BEFORE = _any_of(
    rf"(?:^[-*• ]*([a-z][a-z ]{{2,30}})\**:|\bthe ([a-z][a-z ]{{2,30}}) is\b){_DELIMITER}*\Z"
)
JOINT = _any_of(rf"(?:{_DELIMITER}|[,;}}(]|\band\b|\b(?P<or>or)\b)*")
PART_LABEL = re.compile(r"(?<![\w^_])\(?([a-h]|i{1,3}|iv|vi?|[1-8])\)")
