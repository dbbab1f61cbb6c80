"""Replaces guard, player and loot in English messages, adjusting plurals, case and articles."""

import re
from collections.abc import Mapping

from boardgen.model.locale import Noun

_GUARD_INITIAL_CONTEXT = "first letter of guard"
# "Player" usually means the person, so only "intruder" and "player standee" are replaced.
_NOUN_PATTERN = re.compile(
    r"\{\w+\}|(?:\b(?P<article>an?)(?P<gap>\** \**))?"
    r"\b(?P<word>guard|loot|intruder|player(?= standee))(?:(?P<plural>s)\b(?P<owning>['’](?!\w))?|\b)",
    re.IGNORECASE,
)
_VOWEL_SOUND = re.compile(
    r"(?i:(?!eu|ewe|one\b|once|uk|u[bfrst][aeiou]|uni[cfoqtv])[aeiouàáâäèéêëíîïóôöúü]|heir|hour|hono|honest)"
    r"|[FHLMNRSX](?:[A-Z]{1,2}\b|[-\d])|8"  # spelt out, as in "an MP" and "an X-wing"
)
_U_INITIALISM = re.compile(r"U[A-Z]{1,2}\b|U-")


def infer_plural(noun: str) -> str:
    """Return the regular English plural of `noun`. In "knight of the realm", the head is inflected."""
    head, separator, rest = noun.partition(" of ")
    if re.search("[^aeiou]y$", head):
        return f"{head[:-1]}ies{separator}{rest}"
    return f"{head}{'es' if re.search('(s|x|z|sh|ch)$', head) else 's'}{separator}{rest}"


def infer_article(noun: str) -> str:
    return "an" if _VOWEL_SOUND.match(noun) and not _U_INITIALISM.match(noun) else "a"


def _match_case(reference: str, word: str) -> str:
    if len(reference) > 1 and reference.isupper():
        return word.upper()
    return word[0].upper() + word[1:] if reference[0].isupper() else word


def substitute_nouns(text: str, context: str | None, nouns: Mapping[str, Noun]) -> str:
    if context == _GUARD_INITIAL_CONTEXT and text == "G" and "guard" in nouns:
        return nouns["guard"].singular[0].upper()

    def replace_match(match: re.Match[str]) -> str:
        noun = nouns.get((match["word"] or "").lower().replace("intruder", "player"))
        if not noun:
            return match[0]
        word = _match_case(match["word"], noun.plural if match["plural"] else noun.singular)
        if match["owning"]:
            word += match["owning"] if noun.plural.endswith("s") else f"{match['owning']}s"
        return f"{_match_case(match['article'], noun.article)}{match['gap']}{word}" if match["article"] else word

    return _NOUN_PATTERN.sub(replace_match, text)
