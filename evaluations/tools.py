"""A solver's turns with tools. Each turn is a call of its own, so budgets and the ledger see them all."""

from evaluations import calls
from evaluations.models import Attempt, Call, Check, Prompt
from evaluations.solver_prompts import OUTPUT_CHARACTERS, tool_report, tool_wanted, tools_for


def use_tool(call: Call, attempt: Attempt, reply: str) -> bool:
    """Whether the reply asks for a tool, and may have one. If so, the attempt goes on."""
    stage, revision, turn = call.stage, attempt.revision, len(call.prompt.history) // 2
    assert stage is not None  # Only a stage offers tools.
    wanted = tool_wanted(reply, revision.kind, tools_for(revision.kind, stage.tools))
    if wanted is None or turn >= stage.turns:
        return False
    # A reply that was given up for lost may arrive beside its retry's. Only the first goes on.
    if Check.objects.filter(call__attempt=attempt).count() <= turn:
        Check.objects.create(
            revision=revision, stage=stage, call=call, language=wanted.language, source=wanted.source
        )
    return True


def output_of(check: Check) -> str:
    text, half = check.report if check.result else check.message, OUTPUT_CHARACTERS // 2
    return text if len(text) <= OUTPUT_CHARACTERS else f"{text[:half]}\n…\n{text[-half:]}"


def answer_solver(check: Check, asked: Call) -> None:
    attempt, stage, response = asked.attempt, asked.stage, asked.response
    if not (attempt and stage and response):
        raise ValueError(f"{asked} is no solver's reply in a stage.")
    history = [*asked.prompt.history, asked.prompt.text, response.text]
    prompt = Prompt.of(tool_report(output_of(check), turns_left=stage.turns - len(history) // 2), history)
    call = calls.call_for(attempt, stage.project)
    call.prompt, call.prompt_bytes = prompt, prompt.size
    calls.enqueue([call])
    calls.cancel(Call.objects.filter(pk=call.pk).unwanted())


def transcript(attempts: list[int]) -> dict[int | None, list[dict[str, str]]]:
    """By attempt, what the solver wrote in each turn and what came back."""
    turns: dict[int | None, list[dict[str, str]]] = {}
    for check in Check.objects.filter(call__attempt__in=attempts).select_related("call__response"):
        if check.call and check.call.response:
            turn = {"response": check.call.response.text, "tool": check.language, "output": output_of(check)}
            turns.setdefault(check.call.attempt_id, []).append(turn)
    return turns
