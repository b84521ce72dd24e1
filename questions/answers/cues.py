"""The turns of phrase by which a response announces, corrects, hedges or withholds its answer."""

import re


def _phrases(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_DELIMITERS = r"(?:[\s$*]|\\[()\[\],;! ]|\\q?quad|\\text\{)"

THOUGHTS_END = _phrases(r"</(?:think|thinking|thought|reasoning)>")
THOUGHTS_START = _phrases(r"<(?:think|thinking|thought|reasoning)>")
TURN_END = re.compile(r"<\|(?:im_start|im_end|endoftext|eot_id|end)\|>|</s>")

ANNOUNCEMENT = _phrases(
    r"(?m)answers?(?:(?P<tag>>)|[*_}]{0,3}(?: \([\w ]{1,20}\))?(?P<colon> ?[:：=])|(?P<heading>[*_.]{0,4} ?$)"
    r"|(?: to (?:the|this|your) \w+)?[*_]{0,2} (?:is|are|(?:must|should|will) be)\b:?)"
)
FINAL = _phrases(r"\b(?:final|corrected|correct|revised) \Z|<\Z")
HEADING_START = _phrases(r"[#*_ \d.]*(?:(?:the|my) )?(?:final )?")
CONCLUSION = _phrases(
    r"(?:therefore|thus|hence|so|consequently|in (?:conclusion|total|summary)|we conclude(?: that)?|it follows that)\b,?"
    r"|(?:\W{0,4}(?:final result|result|conclusion)\W{1,4}[:.\n]\W{0,3})|(?=the (?:count|total|result|required|desired)\b)"
    r"|(?=the [^.]{1,200} is \*\*)"
)
PLEASANTRY = _phrases(r"I hope|hope this|let me know|feel free|confidence\b")
EXPLANATION = _phrases(
    r",? (?:because|since|as (?:shown|claimed|required|expected|desired))\b|, (?:which|as|by|obtained|achieved"
    r"|attained|corresponding|i\.e\.|that is)\b| [—–] (?=[a-z]{2})"
)

CORRECTION = _phrases(
    r"\b(?:wait|actually|correction|corrected|mistake|slip|wrong|incorrect|recheck\w*|redo\w*|oops|disregard"
    r"|scratch that|second thought|miscount\w*|forgot|error)\b"
)
RETRACTION = _phrases(
    r"\b(?:wait|oops|disregard|scratch that|second thought|retract|I made an? |instead|should (?:be|have been)"
    r"|(?:is|was|be|seems) (?:wrong|incorrect|false|not (?:right|correct|the answer))|(?:cannot|can't) be (?:right|correct)"
    r"|(?:correct|true|right|actual|real) (?:value|count|number|result|one) is)\b|\bcorrection\W*[:.]"
    r"|\b(?:actually|in fact|really|no,|sorry)[^.\n]{0,40}(?:\b\d|\$|\\\()|\bno[.!]"
)
INDECISION = _phrases(
    r"\b(?:cannot|can't|can not|unable to|could not|couldn't) (?:decide|tell|choose|say) (?:which|between)"
    r"|\b(?:not sure|unsure|unclear|not certain|do not know|don't know) which|\b(?:just as|equally) (?:plausible|likely)"
    r"|\bone of (?:these|the two) (?:is|must)"
)
ALTERNATIVE = _phrases(
    r"\b(?:alternatively|(?:could|might|may) (?:also |well |equally )?be|possibly|perhaps|maybe|depending on"
    r"|(?:other|another|different) (?:convention|interpretation|reading|possibility|candidate))\b"
)
ANOTHER_VALUE = re.compile(
    rf"(?:{ALTERNATIVE.pattern}|[(.] ?or\b)[^.\n]{{0,60}}(?:\b\d|\$|\\\()", re.IGNORECASE
)
ASIDE = _phrases(
    r"\b(?:check|verif\w+|remark|note|comparison|for (?:example|instance)|e\.g|by the way|aside|similarly"
    r"|special case|if|would|were)\b"
)
GIVING_UP = _phrases(
    r"\b(?:I|we)(?:'m| am| was| are| were| have)?(?: \w+ly)? (?:cannot|can't|can not|could not|couldn't|unable to"
    r"|not able to|not been able to|failed to|won't|will not)(?: \w+ly)? (?:solve|answer|determine|compute|calculate"
    r"|finish|provide|find|give|complete|help|assist|derive|work|do|obtain|produce)\b"
    r"|\bI (?:do not|don't) (?:know|have (?:an|a|the|enough))\b|\bI give (?:up|no)\b|\bI have no (?:idea|answer)"
    r"|\bI (?:must )?decline\b|\bbeyond (?:my|what I)\b|\A\W*(?:sorry\W+)?(?:unable to|cannot|can't) (?:solve|answer)"
)
GUESS = _phrases(
    r"\b(?:guess|believe|think|expect|suspect|likely|probably|but|however|still|therefore|thus|hence)\b"
    r"[^\n]{0,200}(?:\d|\$|\\\()"
)
NO_ANSWER = _phrases(
    r"(?:\\[a-z]+\{|[\s$*]|\\[(\[])*(?:unknown|n/a|\?+|no answer|unsure|not sure|unsolved|no idea"
    r"|(?:cannot|unable to) (?:determine|solve|answer|compute))(?:[\s$*.}]|\\[)\]])*"
)

NEGATION_BEFORE = _phrases(
    rf"(?:(?:\bnot|n't|\bnever|\bcannot)(?: be| equal(?: to)?)?|\\neq?|≠|rather than){_DELIMITERS}*\Z"
)
CHANGE_BEFORE = _phrases(
    r"(?:\d|[+/^_<>≤≥]|\S ?-|[$(]-|\\(?:cdot|times|pm|[lg]eq?|approx|sqrt)|(?:\\frac|\\sqrt|[\^_}])\{) ?\Z"
    rf"|\b(?:at (?:least|most)|(?:more|less|fewer|greater) than|twice|half of|minus|negative|\S+ or){_DELIMITERS}+\Z"
)
CHANGE_AFTER = _phrases(
    r" ?(?:[\^_!+/\d]|- ?[\d\\]|\\(?:cdot|times|pi|sqrt|frac|pm|pmod)\b)"
    rf"|{_DELIMITERS}*(?:(?:hundred|thousand|million|billion|dozen|times|squared|cubed|factorial|plus|minus|mod|modulo"
    r"|if|unless|when|otherwise|or (?:more|less|fewer|so)|is (?:not|only|an? (?:upper|lower)|too)|up to)\b"
    rf"|(?:,|,? ?and){_DELIMITERS}+-?\d|, (?:if|unless)\b)"
)
OR_AFTER = _phrases(rf"(?:{_DELIMITERS}|[,(])*or\b\}}?(?! (?:equivalently|in other|more|less|fewer|so)\b|,)")
LABEL_BEFORE = re.compile(
    r"(?:^|[\s$,;]|\\[(\[])((?:\\?[A-Za-z]+)(?:[_^](?:\w|\{[\w,]+\}))*(?:\([\w,]+\))?) ?= ?\$?\Z"
)
JOINT = _phrases(rf"(?:{_DELIMITERS}|[,;}}]|\band\b|\b(?P<or>or)\b)*")
PART_LABEL = re.compile(r"(?<![\w^_])\(?([a-h]|i{1,3}|iv|vi?|[1-8])\)")
