"""The choices that an import makes, which the GM may make otherwise."""

from collections.abc import Mapping
from dataclasses import dataclass

NEW = "new"
"""The answer that a character or item is none of those offered."""

MOST_CHOICES = 12


@dataclass(frozen=True)
class Question:
    """One choice, and how it stands."""

    id: str
    about: str
    """The id of a character or of an entry in the files."""
    text: str
    choices: dict[str, str]
    """Each answer, with its wording."""
    answer: str
    """The GM's, or else what is assumed."""
    unsure: bool
    """The evidence does not settle it."""
    answered: bool

    @property
    def is_open(self) -> bool:
        """Whether it needs an answer and has none. Nothing that hangs on it is then removed."""
        return self.unsure and not self.answered


class Questions:
    """Collects the questions of one import, and looks up their answers."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.asked: list[Question] = []

    def ask(
        self, topic: str, about: str, text: str, choices: dict[str, str], assumed: str, *, unsure: bool
    ) -> Question:
        """Add a question. It has the GM's answer if there is one, and otherwise the `assumed`."""
        identifier = f"{topic}:{about}"
        # One answer can change another question's choices, so an answer that is not on offer counts as none.
        answered = self._answers.get(identifier) in choices
        answer = self._answers[identifier] if answered else assumed
        self.asked.append(Question(identifier, about, text, choices, answer, unsure, answered))
        return self.asked[-1]
