import pytest

from problembook.errors import Refusal
from questions import checks, diffs, drafts
from questions.headings import opening_words
from questions.models import WorkingCopy


@pytest.fixture
def question(workshop):
    question = workshop.draft()
    drafts.add_author(question, author=workshop.colleague, by=workshop.author)
    return question


class Tab:
    """An editor opened in a browser tab."""

    def __init__(self, client):
        self.client, page = client, client.get("/p/w/questions/1/edit/").context
        self.form = {name: diffs.as_typed(page["text"], name) for name in page["opened"]}
        self.form |= {f"opened-{name}": stamp for name, stamp in page["opened"].items()} | {
            "tab": page["form"].initial["tab"]
        }

    def type(self, action="save", **fields):
        self.form |= fields
        return self.client.post(f"/p/w/questions/1/{action}/", self.form)


def stored():
    return WorkingCopy.objects.get()


def test_edits_to_different_fields_merge(workshop, question, browse):
    author, colleague = Tab(browse(workshop.author)), Tab(browse(workshop.colleague))
    colleague.type(solution="Blow up.")
    assert "Blow up." in author.type(references="Cayley").text
    author.type(references="")
    assert (stored().solution, stored().references) == ("Blow up.", "")


def test_edits_to_one_field_bring_a_merge_prompt_and_no_overwrite(workshop, question, browse):
    author, colleague = Tab(browse(workshop.author)), Tab(browse(workshop.colleague))
    author.type(statement="First")
    author.type(statement="First words")
    prompt = colleague.type(statement="Other words", title="Lines")
    assert "<del>Other</del><ins>First</ins> words" in prompt.text
    assert (stored().statement, stored().title) == ("First words", "Lines")
    colleague.type(**{"opened-statement": drafts.stamp("First words")})
    assert "Not saved yet" in author.type(statement="First words again").text
    assert stored().statement == "Other words"


def test_text_is_saved_even_when_its_button_is_refused(workshop, question, browse):
    refusal = Tab(browse(workshop.author, htmx=True)).type(
        "submit", solution="Line\r\nby line", tolerance="so-so"
    )
    assert (refusal.status_code, refusal["Content-Type"]) == (400, "text/plain; charset=utf-8")
    assert (stored().solution, stored().tolerance) == ("Line\nby line", "so-so")


def test_an_expired_login_leaves_the_page_alone(workshop, question, browse):
    tab = Tab(browse(workshop.author, htmx=True))
    tab.client.logout()
    response = tab.type()
    assert (response.status_code, "HX-Redirect" in response) == (401, False)


def test_the_preview_reads_the_reference_and_tries_an_answer(workshop, question, browse):
    page = Tab(browse(workshop.author)).type("preview", answer="(1+q)^2", trial="q^2+2q+1").text
    assert "Read as a polynomial in q" in page
    assert 'badge correct"' in page
    assert stored().answer == "27"


def test_others_see_changes_only_as_a_revision(workshop, browse):
    workshop.submitted()
    author, colleague = Tab(browse(workshop.author)), browse(workshop.colleague)
    author.type(statement="Half a thought")
    assert "Half a thought" not in colleague.get("/p/w/questions/1/").text
    assert not colleague.get("/p/w/questions/?search=thought").context["page"]
    author.type("revise", statement="Half a thought")
    assert len(colleague.get("/p/w/questions/?search=thought").context["page"]) == 1


def test_only_a_draft_that_no_model_has_seen_can_be_deleted(workshop, question):
    workshop.lineup(screening_models=[workshop.model()], wrong_needed=1)
    workshop.screen(question)
    drafts.delete_draft(workshop.draft(), by=workshop.author)
    with pytest.raises(Refusal, match="stays on record"):
        drafts.delete_draft(question, by=workshop.author)
    assert list(workshop.project.questions.all()) == [question]


@pytest.mark.parametrize(
    ("statement", "answer", "warning"),
    [
        (r"Find $\Pic(X)$.", "Z/24", r"Not defined: \Pic"),
        ("Is it smooth?", "Yes.", "easy to guess"),
        ("How many?", "$2$", "easy to guess"),
        ("Show that there are 2875 lines. How many?", "2875", "appears in the statement"),
        ("As in arXiv:2606.05818, how many?", "2875", "cannot open"),
        ("Among 28750 lines, how many are real?", "2875", None),
    ],
)
def test_instant_checks(workshop, statement, answer, warning):
    found = list(checks.warnings(workshop.draft(statement, answer).working_copy))
    assert [warning in text for text in found] == ([True] if warning else [])


def test_a_diff_holds_both_texts_whole():
    old, new = "Let $x^2$ be odd.\nFind it.\n", "Let $x^3$ be odd.\nFind it.\nExplain."
    pieces = list(diffs.word_diff(old, new))
    assert "".join(text for kind, text in pieces if kind != "added") == old
    assert "".join(text for kind, text in pieces if kind != "removed") == new
    assert [piece for piece in pieces if piece[0] != "same"] == [
        ("removed", "2"),
        ("added", "3"),
        ("added", "Explain."),
    ]


@pytest.mark.parametrize(
    ("statement", "heading"),
    [
        ("Find $x$.", "Find $x$."),
        ("Compute\n$$x^2$$ now.", "Compute …"),
        ("word " * 12 + "$a + b + c + d + e$ and more", "word " * 12 + "…"),
        (r"\textbf{Count} the lines", "Count the lines…"),
    ],
)
def test_a_heading_never_ends_inside_a_formula(statement, heading):
    assert opening_words(statement) == heading
