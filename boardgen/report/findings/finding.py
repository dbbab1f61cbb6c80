"""The `Finding` record."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from boardgen.report.findings.codes import Message


@dataclass(frozen=True)
class Finding:
    severity: Literal["good", "note", "problem"]
    message: Message
    details: Sequence[Message] = ()
    nodes: Sequence[str] = ()  # to highlight on the board
    is_minor: bool = False  # omitted from the terminal summary

    @property
    def headline(self) -> str:
        return self.message.sentence

    @property
    def detail(self) -> str:
        return " ".join(message.sentence for message in self.details)

    @property
    def text(self) -> str:
        return f"{self.headline} {self.detail}".strip()
