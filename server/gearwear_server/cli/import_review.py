"""The preview of an import in a terminal, and its questions."""

from collections import defaultdict
from collections.abc import Callable

from rich.console import RenderableType
from rich.padding import Padding
from rich.prompt import Prompt
from rich.table import Column, Table

from gearwear_rules.words import counted
from gearwear_server.cli.terminal import fail, out, plain
from gearwear_server.protocol import Message

Answers = dict[str, str]
Fetch = Callable[..., Message]
"""Gets the preview, given `answers`."""

_VERBS = {
    "removed": ("Remove", "red"),
    "moved": ("Move", "cyan"),
    "changed": ("Change", "yellow"),
    "added": ("Add", "green"),
    "kept": ("Keep", ""),
    "left_out": ("Omit", "dim"),
}


def review(fetch: Fetch, files: list[str], *, is_asking: bool) -> tuple[Message, Answers]:
    """Show what will happen and, if the GM is there, get their answers and consent."""
    answers: Answers = {}
    preview = _ask(fetch, answers, _is_open) if is_asking else fetch(answers=answers)
    _show(preview, files)
    while is_asking:
        text = "Import (y), stop (n), or review the choices (r)?"
        choice = Prompt.ask(text, console=out, choices=["y", "n", "r"], show_choices=False)
        if choice == "y":
            break
        if choice == "n":
            fail("That was not imported.")
        preview = _ask(fetch, answers, lambda question: True)
        _show(preview, files)
    return preview, answers


def _is_open(question: Message) -> bool:
    return bool(question["unsure"] and not question["answered"])


def _ask(fetch: Fetch, answers: Answers, is_wanted: Callable[[Message], bool]) -> Message:
    """Put the wanted questions one at a time, since an answer can settle or raise others."""
    preview, asked = fetch(answers=answers), set()
    while question := next((q for q in preview["questions"] if q["id"] not in asked and is_wanted(q)), None):
        asked.add(question["id"])
        choices = question["choices"]
        out.print(plain(question["text"], "bold"))
        for number, choice in enumerate(choices, 1):
            out.print(plain(f"  {number}. {choice['text']}"))
        numbers = [str(number) for number in range(1, len(choices) + 1)]
        otherwise = "to leave it open" if _is_open(question) else f'for "{_chosen(question)}"'
        text = plain(f"A number, or Enter {otherwise}")
        if typed := Prompt.ask(text, console=out, choices=numbers, show_choices=False, default=None):
            answers[question["id"]] = choices[int(typed) - 1]["answer"]
            preview = fetch(answers=answers)
        out.print()
    return preview


def _chosen(question: Message) -> str:
    return str(next(each["text"] for each in question["choices"] if each["answer"] == question["answer"]))


def _show(preview: Message, files: list[str]) -> None:
    steps: dict[str | None, list[Message]] = defaultdict(list)
    for step in preview["steps"]:
        steps[step["character"]].append(step)
    npcs = {each["about"] for each in preview["questions"] if each["answer"] == "npc"}
    for character in preview["characters"]:
        remarks = ["new"] * character["new"] + ["NPC"] * (character["id"] in npcs)
        if character["supersedes"]:
            remarks.append(
                f"from {files[character['file']]}, the latest of {character['supersedes'] + 1} exports"
            )
        aside = f" ({', '.join(remarks)})" if remarks else ""
        _show_steps(character["name"] + aside, steps.pop(character["id"], []))
    if steps:
        _show_steps("Other gear", [step for others in steps.values() for step in others])
    if unanswered := [each for each in preview["questions"] if _is_open(each)]:
        out.print(plain("Not answered, so nothing is removed for:", "bold"))
        for question in unanswered:
            out.print(_indented(plain(f"{question['text']} Assumed: {_chosen(question)}.")))
        out.print("To answer, import in a terminal or in the Workshop.\n")


def _show_steps(heading: str, steps: list[Message]) -> None:
    out.print(plain(heading, "bold"))
    # Items of which the same is said share a line, or a first import would fill the screen.
    lines: dict[tuple[str, str], list[str]] = defaultdict(list)
    for step in steps:
        untracked = ["Not tracked."] * (step["outcome"] == "added" and not step["kind"])
        lines[step["outcome"], " ".join(untracked + step["notes"])].append(step["name"])
    table = Table.grid(Column(min_width=6), Column(overflow="fold"), padding=(0, 1))
    for outcome, (verb, style) in _VERBS.items():
        for notes in sorted(notes for each, notes in lines if each == outcome):
            names = "; ".join(lines[outcome, notes])
            table.add_row(verb, plain(f"{names}: {notes}" if notes else names), style=style)
    if unchanged := sum(step["outcome"] == "unchanged" for step in steps):
        table.add_row("", f"{counted(unchanged, 'item')} unchanged", style="dim")
    out.print(_indented(table) if steps else _indented("No gear."))
    out.print()


def _indented(content: RenderableType) -> Padding:
    return Padding(content, (0, 0, 0, 2), expand=False)
