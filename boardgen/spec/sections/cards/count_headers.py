"""Classifies a column by how likely it is to hold the number of copies of each card."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

from boardgen.diagnostics import limits


class CountLikelihood(IntEnum):
    NONE = 0
    POSSIBLE = 1  # a common stat too, such as "Amount"
    PROBABLE = 2  # qualified or misspelled, such as "Max copies"
    CERTAIN = 3


def split_header(header: str) -> list[str]:
    """Return the words of `header` in lower case, without diacritics or punctuation other than `#`."""
    spaced_text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", header).replace("×", " x ").replace("/", " per ")
    spaced_text = re.sub(r"(?i)\bq['’-]ty", "qty", spaced_text)
    decomposed_text = unicodedata.normalize("NFKD", spaced_text).casefold()
    return re.findall(r"#|[^\W_]+", "".join(char for char in decomposed_text if not unicodedata.combining(char)))


def _make_word_set(words: str) -> frozenset[str]:
    return frozenset(split_header(words))


# These suggest copies whatever other words the header has.
_COPY_WORDS = _make_word_set(
    "copies copys quantity quantities qty qtys qnty qnt quant duplicates dupes dups multiplicity "
    "exemplare kopien stückzahl exemplaires quantité qté cantidad copias ejemplares quantità copie "
    "quantidade qtd qtde exemplaren kopie копий копии"
)
# These mean copies only without a qualifier: "Turn count" and "Anzahl Würfel" are stats.
_COUNT_WORDS = _make_word_set(
    "count counts cnt repeats pcs anzahl anz kartenanzahl stück aantal antal antall ilość sztuk počet "
    "adet darab darabszám kpl lukumäärä jumlah кол количество "
    "кількість 枚数 数量 數量 张数 張數 수량 매수 כמות"
)
_AMOUNT_WORDS = _make_word_set(
    "amount amt amnt frequency freq occurrences instances copy duplicate dup repeat pieces "
    "x q qt qtt ct stk cant menge häufigkeit liczba määrä"
)
# These also occur in the headers of serial numbers.
_NUMBER_WORDS = _make_word_set("number num no nr nb nbr n # nummer nombre numero")
_CARD_WORDS = _make_word_set("card cards karte karten carte cartes carta cartas kaarten kart карт")
_DECK_WORDS = _make_word_set("deck decks print prints printed printing stapel mazo mazzo baralho talii колоде")
_PRODUCT_WORDS = _make_word_set("set box game pack pile spiel jeu")
# With one of these, a count word may still mean copies: "Base count", "Item count".
_EDITION_WORDS = _make_word_set("base core starter starting expansion prototype playtest final item")
_PREPOSITIONS = _make_word_set("per in of to for pro im je der de di en por par dans nel w в")
_FILLER_WORDS = _make_word_set("the a each this how many total times needed required s d le el во")
_QUANTITY_WORDS = _COPY_WORDS | _COUNT_WORDS | _AMOUNT_WORDS | _NUMBER_WORDS
_KNOWN_WORDS = _QUANTITY_WORDS | _CARD_WORDS | _DECK_WORDS | _PRODUCT_WORDS | _PREPOSITIONS | _FILLER_WORDS

_TYPO_TARGETS = ("count", "copies", "quantity", "qty", "duplicates", "anzahl", "amount", "number", "frequency")
# Real words that are one edit from a target.
_NOT_TYPOS = _make_word_set("mount fount court county copied copier lumber umber")
_MIN_LONG_WORD_LENGTH = 8
_MAX_HEADER_LENGTH = 60
_MIN_SERIAL_RUN = 3
_MIN_DISTINCT_SERIALS = 6

_COUNT_PATTERN = re.compile(r"[x×+']?\s*([0-9]{1,6})(?:[.,]00?)?\s*[x×]?", re.IGNORECASE)
_NUMERAL = re.compile(r"\d|^(one|two|three|four|five|six)$", re.IGNORECASE)


def parse_count(text: str) -> int | None:
    digits = _COUNT_PATTERN.fullmatch(text)
    return int(digits[1]) if digits else None


def _is_one_edit_apart(word: str, target: str) -> bool:
    """Return whether one insertion, deletion, substitution or transposition turns `word` into `target`."""
    index = next((i for i, (a, b) in enumerate(zip(word, target)) if a != b), min(len(word), len(target)))
    word, target = word[index:], target[index:]
    is_transposed = word[:2] == target[1::-1] and word[2:] == target[2:]
    return is_transposed or word[1:] in (target, target[1:]) or word == target[1:]


def _correct_typo(word: str) -> tuple[str, bool]:
    """Return the spelling correction of `word`, and whether the correction is certain."""
    if word in _KNOWN_WORDS or word in _NOT_TYPOS:
        return word, True
    for target in _TYPO_TARGETS:
        if _is_one_edit_apart(word, target):
            has_same_letters = set(word) == set(target)
            if has_same_letters or len(target) > len("qty"):
                return target, has_same_letters or len(target) >= _MIN_LONG_WORD_LENGTH
    return word, True


def _classify_words(words: list[str]) -> CountLikelihood:
    word_set = set(words)
    if not word_set <= _KNOWN_WORDS:
        is_probable = (
            word_set & _COPY_WORDS
            or (word_set & _COUNT_WORDS and word_set & (_DECK_WORDS | _EDITION_WORDS))
            or (word_set & _QUANTITY_WORDS and re.search(r"\b(in|per) (\w+ )?deck|per player", " ".join(words)))
        )
        return CountLikelihood.PROBABLE if is_probable else CountLikelihood.NONE
    if word_set & (_COPY_WORDS | _COUNT_WORDS) or {"how", "many"} <= word_set:
        return CountLikelihood.CERTAIN
    has_preposition = bool(word_set & _PREPOSITIONS)
    if words[-1] in _NUMBER_WORDS and len(words) > 1 and not has_preposition and "total" not in word_set:
        return CountLikelihood.NONE  # "Card number", "Set #"
    has_quantity = bool(word_set & _QUANTITY_WORDS) or "cards" in word_set
    if word_set & _DECK_WORDS and has_preposition and has_quantity:
        return CountLikelihood.CERTAIN  # "# in deck"
    has_scope = (word_set & _DECK_WORDS and has_preposition) or (word_set & _PRODUCT_WORDS and "in" in word_set)
    return (
        CountLikelihood.POSSIBLE
        if has_quantity or has_scope or word_set & {"print", "prints"}
        else CountLikelihood.NONE
    )


@lru_cache(1024)
def classify_header(header: str) -> CountLikelihood:
    if len(header) > _MAX_HEADER_LENGTH or not (words := split_header(header)):
        return CountLikelihood.NONE
    # The French "coût" is no misspelling of "count".
    corrections = [_correct_typo(word) if header.isascii() else (word, True) for word in words]
    likelihood = _classify_words([word for word, _ in corrections])
    if likelihood is CountLikelihood.NONE and (
        qualifier_match := re.fullmatch(r"(.+?)\s*(?:[(\[].*|\d+ ?\w*)", header)
    ):
        return min(classify_header(qualifier_match[1]), CountLikelihood.PROBABLE)  # "Count (2 players)", "Count 4p"
    return likelihood if all(is_certain for _, is_certain in corrections) else min(likelihood, CountLikelihood.PROBABLE)


def _are_serial_numbers(values: list[str], counts: list[int]) -> bool:
    if any(re.fullmatch(r"0\d+", value) for value in values):
        return True
    is_run = len(counts) >= _MIN_SERIAL_RUN and values[: len(counts)] == [str(n + 1) for n in range(len(counts))]
    return is_run or len(set(counts)) == len(counts) >= _MIN_DISTINCT_SERIALS


def classify_column(header: str, values: list[str]) -> CountLikelihood:
    """Classify a column by its `header` and by `values`, which has one cell for each card."""
    likelihood = classify_header(header)
    if likelihood is CountLikelihood.NONE:
        return likelihood
    filled_values = [value for value in values if value]
    if likelihood is CountLikelihood.CERTAIN:
        return likelihood if any(map(_NUMERAL.search, filled_values)) else CountLikelihood.NONE
    counts = [count for count in map(parse_count, filled_values) if count is not None]
    # Where every count is 1, both readings give the same deck.
    if 2 * len(counts) < len(filled_values) or set(counts) <= {1} or sum(counts) > limits.CARDS:
        return CountLikelihood.NONE
    if _NUMBER_WORDS.intersection(split_header(header)) and _are_serial_numbers(values, counts):
        return CountLikelihood.NONE
    return likelihood
