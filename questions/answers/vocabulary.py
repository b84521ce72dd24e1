"""The English words that matter around an answer."""


def wordset(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that say nothing about the value beside them.
FILLER = wordset(
    """the an is are was be it its there this that we of in equal equals to exactly precisely just simply
    namely answer answers final result value values solution solutions total number order so thus hence
    therefore then get find obtain have has our correct indeed distinct different altogether either both
    probably likely definitely certainly clearly given by"""
)
UNITS = wordset(
    """mm cm km kg mg ml ft mph hr hrs min sec sq meter meters metre metres inch inches foot feet yard yards
    mile miles gram grams liter liters litre litres second seconds minute minutes hour hours day days week
    weeks month months year years dollar dollars cent cents euro euros yuan unit units square cubic per
    radian radians rad centimeters kilometers kilograms pounds ounces"""
)
NEGATIONS = wordset("not never neither nor cannot isn aren doesn wasn except excluding")
APPROXIMATIONS = wordset("about approximately approx roughly around nearly almost circa")
BOUNDS = (
    "at least",
    "at most",
    "more than",
    "less than",
    "fewer than",
    "greater than",
    "larger than",
    "smaller than",
    "or more",
    "or less",
    "or fewer",
)
# Words that change a value, or hold it back, even where the statement uses them too.
MODIFIERS = (NEGATIONS | APPROXIMATIONS) | wordset(
    """no non or but if unless otherwise maybe perhaps possibly alternatively depending assuming suppose
    least most more less fewer than over under above below between up bound bounds plus minus negative times
    twice double triple half halves third thirds quarter quarters fourths fifths sixths sevenths eighths
    ninths tenths hundredths thousandths dozen dozens tens hundreds thousands millions billions squared cubed
    factorial root power powers inverse reciprocal mod modulo base multiple multiples divisible divisors
    divides odd even prime primes all any every some each wrong incorrect false impossible fails partial
    others remaining extra additional further onwards upwards hundred thousand million billion trillion"""
)
# Words that make an aside a second opinion on the answer.
SECOND_THOUGHTS = wordset(
    """or maybe perhaps possibly alternatively otherwise unless if depending mod modulo up wrong incorrect
    times plus minus squared cubed factorial negative bound least most approximately rounded base actually
    might could no sorry rather thousands millions billions but however although though possible plausible
    minimum maximum answer"""
)
# Nouns that count other things than the question does, unless it uses them too.
GROUPINGS = wordset("pairs orbits triples couples families")
# Words by which a remark narrows or regroups what its value counts.
RECOUNTS = GROUPINGS | wordset("pair per each only excluding ignoring omitting except besides apiece")
# Words that keep "... is 5" from being a statement of the answer.
TENTATIVE = NEGATIONS | wordset(
    """no if unless suppose supposing assume assuming whether bound bounds partial intermediate first next
    wrong incorrect false naive tempting might may could would maybe perhaps twice half far case example
    step expected let error previous said says check claim claims claimed conjecture conjectured"""
)
CONDITION_WORDS = wordset("for if when whenever where with provided otherwise else")
COPULAS = wordset("is are equals")

_SMALL_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL_NUMBERS.split())}
NUMBER_WORDS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
SCALE_WORDS = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}

# Answers in words that exclude each other, by what they mean.
TRUTH_VALUES = {"yes": True, "true": True, "no": False, "false": False}
EXCLUSIVE_WORDS = [
    wordset(words)
    for words in (
        "odd even",
        "positive negative",
        "converges diverges",
        "convergent divergent",
        "rational irrational",
        "algebraic transcendental",
        "alice bob",
        "monday tuesday wednesday thursday friday saturday sunday",
    )
]
