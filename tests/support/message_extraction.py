"""Extract the translatable messages from boardgen's source with Babel."""

from functools import cache

from babel.messages.extract import extract_from_file

from boardgen.i18n.placeholders import has_translatable_text
from boardgen.model.locale import Message
from tests.support.project_files import ROOT

CONTEXT_ARGUMENTS = ((1, "c"), 2)
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": CONTEXT_ARGUMENTS, "NP_": CONTEXT_ARGUMENTS}
# These methods of RulebookWriter translate their first argument.
RULEBOOK_KEYWORDS = dict.fromkeys(
    ("add_chapter", "add_section", "add_paragraph", "add_bullet", "add_step", "add_sentence"), (1,)
)


@cache
def list_rulebook_text_files():
    """Return the source files that write to a `RulebookWriter`."""
    return [path for path in ROOT.glob("boardgen/rulebook/**/*.py") if path.stem != "formatting"]


def _extract_messages(file_path, keywords):
    for _, texts, _, context in extract_from_file("python", file_path, keywords):
        yield Message(context, texts) if isinstance(texts, str) else Message(context, *texts)


@cache
def extract_source_messages():
    messages = []
    for file_path in sorted((ROOT / "boardgen").rglob("*.py")):
        # Two passes are needed, because Babel misses some calls that are nested in another keyword's call.
        messages += _extract_messages(file_path, KEYWORDS)
        if file_path in list_rulebook_text_files():
            messages += (
                message
                for message in _extract_messages(file_path, RULEBOOK_KEYWORDS)
                if has_translatable_text(message.text)
            )
    return list(dict.fromkeys(messages))
