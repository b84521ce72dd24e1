"""Finds the final answer of a response, and whatever puts it in doubt."""

import re
from collections import deque
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from questions.answers import cues, passages
from questions.answers.boxes import Box, find_boxes
from questions.answers.vocabulary import TENTATIVE

_MOST_ANNOUNCEMENTS = 8
_NEARBY = 80
_EDGE = 300
_OR = r" \text{ or } "


class _Weight(IntEnum):
    PASSING = 0  # "the answer is ..."
    BOXED = 1
    ANNOUNCED = 2  # "Answer: ...", or a box after "the answer is"
    FINAL = 3


class _Candidate(NamedTuple):
    start: int
    end: int
    text: str
    weight: _Weight
    is_boxed: bool = False
    is_tentative: bool = False


@dataclass(frozen=True)
class Found:
    answer: str = ""
    gave_up: bool = False
    is_unmarked: bool = False
    """Nothing marks the answer as one, so it counts only if it can be read."""
    hedges: bool = False
    doubt: str = ""
    """Why the answer may not be what the response finally means."""
    is_disowned: bool = False
    """The doubt is only that the response gives up, which makes no wrong answer right."""
    rival: str = ""
    """Another passage that may be the final answer."""
    pieces: tuple[str, ...] = ()
    """The last boxes, which together may be an answer in several parts."""
    is_numbered: bool = False
    subject: str = ""
    """What an unmarked sentence is about. It gives the answer only if the question asks for that."""


def find_answer(response: str) -> Found:
    text = _spoken(response)
    if not text:
        return Found(gave_up=not cues.THOUGHTS_START.search(cues.THOUGHTS_END.split(response)[-1]))
    boxes, is_cut_off = find_boxes(text)
    if is_cut_off:
        return Found()
    candidates = _candidates(text, boxes)
    if not candidates:
        return _unmarked(text)
    final = candidates[-1]
    if final.is_tentative and not boxes and (concluded := passages.last_conclusion(text[final.end :])):
        return Found(concluded, is_unmarked=True)
    if cues.NO_ANSWER.fullmatch(final.text[:200]) or cues.GIVING_UP.match(final.text.removeprefix("\\text{")):
        return Found(final.text, gave_up=True)
    found = _weigh_surroundings(text, final)
    earlier = next((c for c in reversed(candidates) if c.text != final.text and not c.is_tentative), None)
    if earlier:
        found = _weigh_earlier(text, earlier, final, found)
    found = replace(found, rival=found.rival or _later_result(text[final.end :], final.weight))
    boxed = [Box(*candidate[:3]) for candidate in candidates if candidate.is_boxed]
    return _with_pieces(text, boxed, found) if final.is_boxed and len(boxed) > 1 else found


def _later_result(tail: str, weight: _Weight) -> str:
    """What the response still concludes after its answer, as in "... so there are 28 lines"."""
    if other := cues.OTHER_READING.search(tail[:_EDGE]):
        return other[1]
    concluded = passages.last_conclusion(tail) if weight <= _Weight.BOXED else ""
    if concluded or weight is _Weight.FINAL or len(tail) > _EDGE or cues.ASIDE.search(tail):
        return concluded
    consequence = cues.CONSEQUENCE.search(tail)
    return consequence[1] if consequence else ""


def _spoken(response: str) -> str:
    """The response without its thoughts, and without anything after the end of its turn."""
    text = response.replace("\r\n", "\n").replace("n’t", "n't").replace("I’m", "I'm")
    if "<" in text or "THINK]" in text:
        text = cues.TURN_END.split(text, maxsplit=1)[0] or text
        text = cues.THOUGHTS_START.split(cues.THOUGHTS_END.split(text)[-1], maxsplit=1)[0]
    return text.strip()


def _candidates(text: str, boxes: list[Box]) -> list[_Candidate]:
    affirmed = [box for box in boxes if not cues.NEGATION_BEFORE.search(_before(text, box.start))]
    denied = [_Candidate(box.start, box.end, f"not {box.content}", _Weight.BOXED) for box in boxes[-1:]]
    boxed = _runs(text, affirmed) or denied
    in_words: list[_Candidate] = []
    for marker in deque(cues.ANNOUNCEMENT.finditer(text), maxlen=_MOST_ANNOUNCEMENTS):
        announced = _announced(text, marker)
        if not announced or any(box.start < marker.start() < box.end for box in boxes):
            continue
        if in_words and in_words[-1].end > marker.start():  # "Final answer: the answer is 5" announces once.
            announced = announced._replace(weight=max(announced.weight, in_words.pop().weight))
        inside = [place for place, box in enumerate(boxed) if announced.start <= box.start < announced.end]
        for place in inside:
            weight = max(announced.weight, _Weight.ANNOUNCED)
            boxed[place] = boxed[place]._replace(weight=weight, is_tentative=announced.is_tentative)
        is_last_resort = not boxed and not in_words and not passages.is_wordy(announced.text)
        if not inside and (is_last_resort or not _is_comment(announced)):
            in_words.append(announced)
    return sorted(boxed + [candidate for candidate in in_words if not candidate.is_tentative] or in_words)


def _is_comment(announced: _Candidate) -> bool:
    """Whether the words speak about the answer ("the answer is independent of n") and do not give it."""
    if announced.weight is _Weight.PASSING and cues.COMMENT.match(announced.text):
        return True
    if announced.weight is not _Weight.PASSING and cues.EXPLAINED_VERDICT.match(announced.text):
        return False
    is_prose = announced.weight is _Weight.PASSING or passages.is_wordy(announced.text)
    return is_prose and not passages.has_mathematics(announced.text)


def _before(text: str, place: int) -> str:
    return text[max(0, place - _NEARBY) : place]


def _labelled(text: str, box: Box) -> tuple[int, str]:
    """Where a box begins and what it holds, with a label that stands just before it."""
    before = _before(text, box.start)
    if label := cues.LABEL_BEFORE.search(before):
        return box.start - len(before) + label.start(1), f"{label[1]} = {box.content}"
    return box.start, box.content


def _named(text: str, box: Box) -> str:
    """What a box holds, with the symbol or the words that name it."""
    name = cues.NAME_BEFORE.search(_before(text, box.start).rstrip("\\[$\n").rpartition("\n")[2])
    if not name or "=" in box.content or "answer" in name[0].lower():
        return _labelled(text, box)[1]
    return rf"\text{{{name[1] or name[2]}}}: {box.content}"


def _runs(text: str, boxes: list[Box]) -> list[_Candidate]:
    """Boxes with only a comma, "and" or "or" between them are one answer."""
    runs: list[_Candidate] = []
    for previous, box in zip([None, *boxes], boxes, strict=False):
        start, labelled = _labelled(text, box) if previous else (box.start, box.content)
        gap = text[previous.end : start] if previous and start - previous.end < _NEARBY else "."
        joint = cues.JOINT.fullmatch(gap)
        is_listed = re.search(r"(?<!\\),|and|or", gap)
        if previous and joint and (is_listed or "\n" not in gap):
            run = runs.pop()
            first = _labelled(text, previous)[1] if run.start == previous.start else run.text
            is_repeat = first == labelled and not is_listed
            joined = run.text if is_repeat else first + (_OR if joint["or"] else ", ") + labelled
            runs.append(run._replace(end=box.end, text=joined))
        else:
            runs.append(_Candidate(box.start, box.end, box.content, _Weight.BOXED, is_boxed=True))
    return runs


def _announced(text: str, marker: re.Match[str]) -> _Candidate | None:
    before = _before(text, marker.start())
    is_heading = marker["heading"] is not None or "." in marker[0]
    if is_heading and not cues.HEADING_START.fullmatch(before.rpartition("\n")[2]):
        return None
    if before[-1:].isalpha() or (marker["tag"] and not before.endswith("<")):
        return None
    start, end = passages.statement_from(text, marker.end())
    answer = passages.unadorned(text[start:end])
    lead = cues.CLAUSE_END.split(before)[-1]
    if marker["colon"] or is_heading:
        # A dash that opens a line of its own may be a bullet or a minus.
        is_bullet = "\n" in text[marker.end() : start] and answer.startswith("- ")
        weight, is_tentative = _Weight.ANNOUNCED, is_bullet or bool(cues.DISCOUNTED.search(lead))
    else:
        weight, is_tentative = _Weight.PASSING, not TENTATIVE.isdisjoint(passages.words(lead))
    weight = _Weight.FINAL if cues.FINAL.search(before) else weight
    return _Candidate(start, end, answer, weight, is_tentative=is_tentative) if answer else None


def _weigh_surroundings(text: str, final: _Candidate) -> Found:
    tail = text[final.end :]
    if final.is_boxed and (other := cues.OR_AFTER.match(tail[:_NEARBY])):
        start, end = passages.statement_from(tail, other.end())
        offered = tail[start:end].removesuffix(")") if "(" in other[0] else tail[start:end]
        return Found(final.text + _OR + offered)
    doubt = ""
    if final.is_tentative:
        doubt = "The response states its answer only as a supposition."
    elif final.is_boxed and (
        cues.CHANGE_BEFORE.search(_before(text, final.start)) or cues.CHANGE_AFTER.match(tail[:_NEARBY])
    ):
        doubt = "What stands beside the box may change its meaning."
    elif _is_in_passing(text, final) and cues.LATER_RESULT.search(tail[-_EDGE:]):
        doubt = "The response goes on to another result."
    elif len(tail) > 1 and not (doubt := _second_thoughts(tail)) and cues.GIVING_UP.search(tail):
        return Found(final.text, doubt="The response goes on to say that it has no answer.", is_disowned=True)
    return Found(final.text, doubt=doubt, hedges=_OR in final.text and bool(cues.INDECISION.search(tail)))


def _is_in_passing(text: str, final: _Candidate) -> bool:
    is_special = final.weight < _Weight.FINAL and cues.SPECIAL_CASE.search(_before(text, final.start))
    return final.weight is _Weight.PASSING or bool(is_special)


def _second_thoughts(tail: str) -> str:
    # In the middle of a derivation that follows the answer, "but" and "perhaps" are about something else.
    edges = tail if len(tail) < 2 * _EDGE else f"{tail[:_EDGE]}\n{tail[-_EDGE:]}"
    if cues.RETRACTION.search(tail) or cues.CONTRAST.search(edges):
        return "The response may take its answer back afterwards."
    if cues.ANOTHER_VALUE.search(edges) or cues.INDECISION.search(tail):
        return "The response goes on to offer another answer."
    return ""


def _weigh_earlier(text: str, earlier: _Candidate, final: _Candidate, found: Found) -> Found:
    between = text[earlier.end : final.start]
    if final.weight is _Weight.FINAL or cues.CORRECTION.search(between):
        return found
    if cues.INDECISION.search(text, final.end):
        return replace(found, hedges=True)
    same_sentence = not re.search(r"[.!?]\s|\n", between)
    is_either = same_sentence and re.search(r"\b(?:or|otherwise)\b", between)
    is_listed = len(between) < _NEARBY and cues.CANDIDATES.search(_before(text, earlier.start))
    is_alternative = (
        is_either or is_listed or cues.ALTERNATIVE.search(between) or cues.INDECISION.search(between)
    )
    paragraph = between[-_EDGE:].rstrip("\\[($ \n").rpartition("\n\n")[2]
    is_aside = final.weight < _Weight.ANNOUNCED and cues.ASIDE.search(paragraph)
    outweighed = earlier.weight >= _Weight.ANNOUNCED or final.weight is _Weight.PASSING
    if is_alternative or outweighed or (earlier.is_boxed and is_aside):
        return replace(found, rival=earlier.text)
    return found


def _with_pieces(text: str, boxes: list[Box], found: Found) -> Found:
    pieces, numbered = [boxes[-1]], []
    for previous, box in reversed(list(pairwise([Box(0, 0, ""), *boxes]))):
        between = text[max(previous.end, box.start - 2000) : box.start]
        numbered.append(cues.PART_LABEL.findall(between)[-1:])
        if not previous.content or cues.CORRECTION.search(between):
            break
        pieces.append(previous)
    names = [name for label in reversed(numbered) for name in label or [""]]
    is_numbered = all(names) and names[0] in ("a", "i", "1") and names == sorted(set(names))
    texts = (_labelled(text, box)[1] if is_numbered else _named(text, box) for box in reversed(pieces))
    return replace(found, pieces=tuple(texts), is_numbered=is_numbered)


def _unmarked(text: str) -> Found:
    """A response with no box and no announcement: a refusal, a bare answer, a headline or a conclusion."""
    if refusal := deque(cues.GIVING_UP.finditer(text), maxlen=1):
        rest = text[refusal[0].end() :]
        return Found(gave_up=len(rest) < 600 and not cues.GUESS.search(rest))
    if cues.NO_ANSWER.fullmatch(text[:200]):
        return Found(gave_up=True)
    sentences = passages.closing_sentences(text)
    conclusion = passages.conclusion(sentences[-1])
    if headline := passages.headline(text):
        doubt = _second_thoughts(text.partition(headline)[2])
        return Found(headline, is_unmarked=True, doubt=doubt, rival=conclusion)
    if conclusion:
        is_one_of_several = cues.ALTERNATIVE.search(" ".join(sentences[-2:]))
        doubt = "The response offers more than one answer." if is_one_of_several else ""
        return Found(conclusion, is_unmarked=True, doubt=doubt)
    if len(sentences) == 1:
        return Found(passages.unadorned(text), is_unmarked=True)
    if (stated := cues.STATEMENT.fullmatch(sentences[-1])) and not cues.ALTERNATIVE.search(sentences[-2]):
        return Found(passages.unadorned(stated[2]), is_unmarked=True, subject=stated[1])
    return Found()
