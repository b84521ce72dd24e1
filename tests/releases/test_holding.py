"""What one release takes over from those before it."""

import pytest

from problembook.errors import Refusal
from releases import holding, publishing, sequels
from releases.management.commands import release, results

pytestmark = pytest.mark.usefixtures("few_formats")


def private(frozen):
    return [str(item) for item in frozen.items.filter(held_back=True)]


def test_a_question_stays_held_back_across_any_gap_until_it_is_disclosed(publisher):
    third = publisher.questions[2]
    publishing.delete(publisher.freeze("0.9", hold_back=["Q003"]), by=None)
    publishing.publish(publisher.freeze(leave_out=["Q002", "Q003"]), by=None)
    publisher.workshop.amend(third, answer="1")
    assert private(publisher.freeze("1.1")) == []
    publisher.accept(third)
    assert private(publisher.freeze("1.2", hold_back=["Q002"])) == ["Q002", "Q003"]
    publishing.publish(publisher.freeze("1.3", disclose=["Q003"]), by=None)
    assert private(publisher.freeze("1.4")) == ["Q002"]


def test_an_older_release_cannot_show_what_has_been_held_back_since(publisher):
    older = publisher.freeze()
    publisher.freeze("1.1", hold_back=["Q003"])
    with pytest.raises(Refusal, match="Held back since it was frozen: Q003"):
        publishing.publish(older, by=None)


def test_a_sequel_holds_back_the_same_and_counts_what_was_never_attempted(publisher):
    publisher.freeze(hold_back=["Q003"])
    publisher.accepted("FOURTH")
    sequel = sequels.start_sequel(publisher.project, name="Next", slug="next", by=None)
    assert list(map(str, holding.held(sequel))) == ["Q003"]
    assert (list(map(str, sequels.untried(publisher.project))), sequel.questions.count()) == (["Q004"], 3)


def test_a_random_split_is_filled_up_to_its_size(publisher):
    first = private(publisher.freeze(hold_back_at_random=1))
    assert private(publisher.freeze("2", hold_back_at_random=1)) == first
    assert set(private(publisher.freeze("3", hold_back_at_random=2))) > set(first)


def test_differences_name_nothing_from_a_release_that_was_never_public(publisher):
    publisher.freeze()
    later = publisher.freeze("2", hold_back=["Q003"], leave_out=["Q002"])
    assert (later.previous, later.differences) == ("", [])


def test_a_corrected_question_drops_out_only_on_purpose_and_returns_with_its_correction(publisher):
    first = publisher.questions[0]
    publishing.publish(publisher.freeze(), by=None)
    publisher.workshop.amend(first, answer="1")
    with pytest.raises(Refusal, match="wait to be accepted again: Q001"):
        publisher.freeze("1.1")
    without = publisher.freeze("1.1", leave_out=["Q001"])
    publishing.publish(without, by=None)
    publisher.accept(first)
    assert without.differences + publisher.freeze("1.2").differences == [
        "Removed: Q001.",
        "Back from an earlier version: Q001.",
        "Q001: Its reference answer has been corrected.",
    ]


def test_a_release_keeps_the_last_ones_title_description_and_licence(publisher):
    publisher.freeze(title="Hard", description="Very.", licence="MIT")
    second = publisher.freeze("2", title=None)
    assert (second.version, second.title, second.description, second.licence) == ("2", "Hard", "Very.", "MIT")
    assert publisher.freeze("3", description="").description == ""


def test_the_commands_say_what_they_count_and_give_no_dead_address(publisher, capsys):
    publishing.publish(publisher.freeze(hold_back=["Q003"]), by=None)
    results.Command().handle(project="w", release="1.0", private=True, json=False, accepted=False)
    assert "Questions: 1 (the private split of release 1.0)" in capsys.readouterr().out
    release.Command().handle(action="take-down", project="w", version="1.0")
    assert capsys.readouterr().err == "Release 1.0 is taken down: only the project's organisers can see it.\n"
