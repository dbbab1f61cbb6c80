"""Computes each campaign mission's lesson: the rules that no earlier mission has printed.

The first mission's rules form the rulebook. Each later mission's rules are diffed, sentence by
sentence, against those printed so far.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from boardgen.i18n.translation import N_, _
from boardgen.model.map import Patrol
from boardgen.model.mission import Mission
from boardgen.rulebook.writer import ListValue, NodeName, Paragraph, RulebookWriter, Sentence

_HEADING_KINDS = ("chapter", "section")
_NEW_PREFIX = N_("*New:*")
_MISSION_PREFIX = N_("*In mission {number}:*")


class _RuleVariant(NamedTuple):
    """The settings that select mutually exclusive rules. Each variant is printed separately."""

    space_type: str
    has_spare_lives: bool
    play_modes: tuple[str, ...]
    metric: str


class _SentenceKey(NamedTuple):
    """A sentence's identity: the template and the values of the template's placeholders."""

    template: str
    values: str


@dataclass
class _Topic:
    """A heading and its paragraphs."""

    chapter: Paragraph
    heading: Paragraph
    paragraphs: list[Paragraph] = field(default_factory=list)

    @property
    def key(self) -> tuple[str, str]:
        return self.heading.chapter_key, self.heading.sentences[0].template

    @property
    def is_examples(self) -> bool:
        return self.heading.chapter_key == "examples"


@dataclass
class _PrintedRules:
    """The sentences printed so far for one rule variant, by topic and paragraph."""

    first_mission_number: int
    paragraphs_by_topic: dict[tuple[str, str], list[set[_SentenceKey]]] = field(default_factory=dict)

    def get_sentence_keys(self, topic: _Topic) -> set[_SentenceKey]:
        return set().union(*self.paragraphs_by_topic.get(topic.key, ()))

    def record_paragraph(self, topic: _Topic, paragraph: Paragraph, mission: Mission) -> None:
        """Record `paragraph` as printed, replacing any earlier version."""
        printed_keys = self.get_sentence_keys(topic)
        general_keys = {
            _get_sentence_key(sentence)
            for sentence in paragraph.sentences
            if not _is_mission_specific(sentence, printed_keys, mission)
        }
        versions = self.paragraphs_by_topic.setdefault(topic.key, [])
        if general_keys - printed_keys:
            first_key = _get_sentence_key(paragraph.sentences[0])
            versions[:] = [version for version in versions if first_key not in version] + [general_keys]


def build_lessons(mission_rules: Sequence[RulebookWriter]) -> list[RulebookWriter]:
    """Return the rulebook, then each later mission's lesson, given every mission's full rules."""
    base_rules = _PrintedRules(1)
    printed_by_variant = {_get_rule_variant(mission_rules[0].mission): base_rules}
    lessons = [_build_base_rulebook(mission_rules[0], base_rules, has_later_missions=len(mission_rules) > 1)]
    for mission_number, full_rules in enumerate(mission_rules[1:], 2):
        variant = _get_rule_variant(full_rules.mission)
        if variant in printed_by_variant:
            lessons.append(_build_incremental_lesson(full_rules, mission_number, printed_by_variant[variant]))
        else:
            printed_by_variant[variant] = _PrintedRules(mission_number)
            lessons.append(_build_variant_lesson(full_rules, mission_number, base_rules, printed_by_variant[variant]))
    return lessons


def _get_rule_variant(mission: Mission) -> _RuleVariant:
    return _RuleVariant(
        mission.map.space_type, mission.rules.lives > 1, tuple(mission.play_modes), mission.rules.metric
    )


def _split_topics(full_rules: RulebookWriter) -> list[_Topic]:
    topics: list[_Topic] = []
    for paragraph in full_rules.paragraphs:
        if paragraph.kind == "chapter":
            topics.append(_Topic(paragraph, paragraph))
        elif paragraph.kind == "section":
            topics.append(_Topic(topics[-1].chapter, paragraph))
        else:
            topics[-1].paragraphs.append(paragraph)
    return topics


def _get_placeholder_values(sentence: Sentence) -> list[object]:
    return [sentence.values[name] for name in re.findall(r"\{(\w+)\}", sentence.template)]


def _get_sentence_key(sentence: Sentence) -> _SentenceKey:
    return _SentenceKey(sentence.template, repr(_get_placeholder_values(sentence)))


def _is_map_reference(value: object, mission: Mission) -> bool:
    if isinstance(value, ListValue):
        return any(_is_map_reference(item, mission) for item in value.items)
    if isinstance(value, str):
        return value in mission.map.nodes or value in mission.map.camera_letters.values()
    return isinstance(value, NodeName | Patrol)


def _is_mission_specific(sentence: Sentence, printed_keys: set[_SentenceKey], mission: Mission) -> bool:
    """Return whether `sentence` refers to `mission.map`, or reprints a rule with other values."""
    if any(_is_map_reference(value, mission) for value in _get_placeholder_values(sentence)):
        return True
    return _get_sentence_key(sentence) not in printed_keys and any(
        sentence.template == key.template for key in printed_keys
    )


def _has_new_sentence(paragraph: Paragraph, printed_keys: set[_SentenceKey]) -> bool:
    return any(_get_sentence_key(sentence) not in printed_keys for sentence in paragraph.sentences)


def _add_prefixes(
    paragraph: Paragraph, printed_keys: set[_SentenceKey], mission_number: int, mission: Mission, should_mark_new: bool
) -> Paragraph:
    """Return `paragraph` with a prefix before each run of new or mission-specific sentences."""

    def get_prefix(sentence: Sentence) -> str:
        if _is_mission_specific(sentence, printed_keys, mission):
            return _MISSION_PREFIX
        return _NEW_PREFIX if should_mark_new and _get_sentence_key(sentence) not in printed_keys else ""

    sentences = []
    for prefix, run in groupby(paragraph.sentences, get_prefix):
        if prefix:
            sentences.append(Sentence(_(prefix), {"number": mission_number}))
        sentences += run
    return replace(paragraph, sentences=sentences)


def _record_and_prefix_topic(
    topic: _Topic, printed_rules: _PrintedRules, mission_number: int, mission: Mission
) -> list[Paragraph]:
    if topic.is_examples:
        return topic.paragraphs
    prefixed_paragraphs = [
        _add_prefixes(paragraph, set(), mission_number, mission, should_mark_new=False)
        for paragraph in topic.paragraphs
    ]
    for paragraph in topic.paragraphs:
        printed_rules.record_paragraph(topic, paragraph, mission)
    return prefixed_paragraphs


def _build_base_rulebook(
    full_rules: RulebookWriter, printed_rules: _PrintedRules, has_later_missions: bool
) -> RulebookWriter:
    mission = full_rules.mission
    rulebook = RulebookWriter(mission)
    for topic in _split_topics(full_rules):
        is_first = not rulebook.paragraphs
        rulebook.paragraphs += [topic.heading, *_record_and_prefix_topic(topic, printed_rules, 1, mission)]
        if is_first and has_later_missions:
            rulebook.chapter_key = topic.heading.chapter_key
            rulebook.add_paragraph("These rules are all that mission 1 needs, and their pictures show its board.")
            rulebook.add_sentence("Each later mission teaches what it adds, and that holds from then on.")
    return rulebook


def _build_variant_lesson(
    full_rules: RulebookWriter, mission_number: int, base_rules: _PrintedRules, variant_rules: _PrintedRules
) -> RulebookWriter:
    """Return the lesson for the first mission of a new variant, with each differing topic in full."""
    mission = full_rules.mission
    lesson = RulebookWriter(mission)
    lesson.add_chapter("Rules for this mission")
    lesson.add_paragraph("These take the place of the rules with the same headings.")
    lesson.add_sentence("They hold for this mission, and for any later one that says so.")
    topics = []
    has_new_chapter = False
    for topic in _split_topics(full_rules):
        paragraphs = _record_and_prefix_topic(topic, variant_rules, mission_number, mission)
        if topic.heading is topic.chapter:
            has_new_chapter = not any(
                chapter_key == topic.heading.chapter_key for chapter_key, _heading in base_rules.paragraphs_by_topic
            )
        if topic.is_examples:
            should_include = has_new_chapter
        else:
            should_include = any(
                _has_new_sentence(paragraph, base_rules.get_sentence_keys(topic)) for paragraph in topic.paragraphs
            )
        if should_include:
            topics.append(replace(topic, paragraphs=paragraphs))
    lesson.paragraphs += _iter_lesson_paragraphs(topics, mission)
    return lesson


def _build_incremental_lesson(
    full_rules: RulebookWriter, mission_number: int, printed_rules: _PrintedRules
) -> RulebookWriter:
    mission = full_rules.mission
    topics = []
    for topic in _split_topics(full_rules):
        if not topic.is_examples and (
            paragraphs := _record_and_prefix_new_paragraphs(topic, printed_rules, mission_number, mission)
        ):
            topics.append(replace(topic, paragraphs=paragraphs))
    lesson = RulebookWriter(mission)
    if topics or printed_rules.first_mission_number > 1:
        lesson.add_chapter("New in this mission")
    if printed_rules.first_mission_number > 1:
        lesson.add_paragraph(
            "The rules that came with mission {number} hold here too.", number=printed_rules.first_mission_number
        )
    lesson.paragraphs += _iter_lesson_paragraphs(topics, mission)
    return lesson


def _record_and_prefix_new_paragraphs(
    topic: _Topic, printed_rules: _PrintedRules, mission_number: int, mission: Mission
) -> list[Paragraph]:
    printed_keys = printed_rules.get_sentence_keys(topic)
    paragraphs = []
    for group in _group_paragraphs(topic.paragraphs):
        selected_paragraphs = _select_paragraphs(group, printed_keys)
        # The "New:" prefix is useful only next to sentences that are not new.
        should_mark_new = any(
            _get_sentence_key(sentence) in printed_keys
            for candidate in selected_paragraphs
            for sentence in candidate.sentences
        )
        for paragraph in selected_paragraphs:
            paragraphs.append(_add_prefixes(paragraph, printed_keys, mission_number, mission, should_mark_new))
            printed_rules.record_paragraph(topic, paragraph, mission)
    return paragraphs


def _select_paragraphs(group: list[Paragraph], printed_keys: set[_SentenceKey]) -> list[Paragraph]:
    """Return the paragraphs of `group` to print. A new step needs all; a changed step does not."""
    new_paragraphs = [paragraph for paragraph in group if _has_new_sentence(paragraph, printed_keys)]
    steps = [paragraph for paragraph in group if paragraph.kind == "step"]
    templates = {key.template for key in printed_keys}
    if steps and all(step.sentences[0].template in templates for step in steps):
        return [
            replace(candidate, kind="text") if candidate.kind == "step" else candidate for candidate in new_paragraphs
        ]
    return group if new_paragraphs else []


def _group_paragraphs(paragraphs: list[Paragraph]) -> list[list[Paragraph]]:
    """Group the paragraphs that print together: steps with their introduction, or text with its figure."""
    groups: list[list[Paragraph]] = []
    for paragraph in paragraphs:
        if groups and paragraph.kind in ("step", "figure"):
            groups[-1].append(paragraph)
        else:
            groups.append([paragraph])
    return groups


def _iter_lesson_paragraphs(topics: list[_Topic], mission: Mission) -> Iterator[Paragraph]:
    """Yield `topics` as sections. With two play modes, a mode-specific heading names the mode."""
    for topic in topics:
        heading = topic.heading.sentences
        is_mode_specific = len(mission.play_modes) > 1 and topic.chapter.chapter_key in mission.play_modes
        if is_mode_specific and topic.heading is not topic.chapter:
            heading = [*topic.chapter.sentences, Sentence("·", {}), *heading]
        yield Paragraph("section", heading)
        yield from topic.paragraphs
