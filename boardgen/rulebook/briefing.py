"""The designer's mission briefing, which is printed but affects no rule."""

import re

from boardgen.i18n.translation import translate_custom_text
from boardgen.rulebook.writer import RulebookWriter


def write_briefing(writer: RulebookWriter) -> None:
    settings = writer.mission.settings
    if settings.briefing:
        writer.add_chapter("Briefing")
        for paragraph in re.split(r"\n\s*\n", translate_custom_text(settings.briefing).strip()):
            writer.add_paragraph("{text}", text=" ".join(paragraph.split()))
