"""Applies an SVG's CSS as a browser does, and leaves the result in each element's `style` attribute.

resvg reads few kinds of selector, and no media rules or variables.
"""

import copy
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement

import cssselect2
import tinycss2
from tinycss2.ast import AtRule, Declaration, Node, QualifiedRule

from boardgen.graphics.images.svg.css_geometry import move_geometry_to_attributes
from boardgen.graphics.images.svg.css_values import (
    COLOR_PROPERTIES,
    UndefinedVariableError,
    normalize_value,
    substitute_variables,
)
from boardgen.graphics.images.svg.elements import get_tag, index_by_id, list_href_keys

type _Declarations = tuple[tuple[str, str, bool], ...]  # each one's property, value and importance
type _Variables = dict[str, str]

# A print counts as a large screen with a light colour scheme.
_MATCHING_MEDIA = re.compile(r"(?:only |all|screen| and |\(prefers-color-scheme: ?light\)|\(min-[^()]*\))*")


def inline_styles(root: Element) -> None:
    """Resolve all CSS into `style` attributes. Raises ValueError for CSS that cannot be rendered."""
    _apply_stylesheets(root)
    _StyleResolver(root).resolve_element(root, {})


@lru_cache(4096)
def _parse_style(text: str) -> _Declarations:
    return _list_declarations(tinycss2.parse_blocks_contents(text, skip_comments=True))


def _list_declarations(nodes: Iterable[Node]) -> _Declarations:
    return tuple(
        (
            node.name if node.name.startswith("--") else node.lower_name,
            tinycss2.serialize(node.value).strip(),
            node.important,
        )
        for node in nodes
        if isinstance(node, Declaration)
    )


def _iter_rules(css: str | list[Node], parent_selector: str = "") -> Iterator[tuple[str, str]]:
    """Yield the selector and the declarations of each rule that applies, with nested rules flattened."""
    nodes = tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True)
    if parent_selector:
        yield parent_selector, ";".join(node.serialize() for node in nodes if isinstance(node, Declaration))
    for node in nodes:
        if isinstance(node, QualifiedRule):
            selector = tinycss2.serialize(node.prelude)
            if parent_selector:
                selector = selector if "&" in selector else re.sub("^|,", r"\g<0>& ", selector)
                selector = selector.replace("&", f":is({parent_selector})")
            yield from _iter_rules(node.content, selector)
        elif isinstance(node, AtRule) and node.content is not None and _is_applicable(node):
            yield from _iter_rules(node.content, parent_selector)


def _is_applicable(rule: AtRule) -> bool:
    if rule.lower_at_keyword != "media":
        return rule.lower_at_keyword in ("supports", "layer")
    queries = tinycss2.serialize(rule.prelude).lower().split(",")
    return any(_MATCHING_MEDIA.fullmatch(" ".join(query.split())) for query in queries)


def _apply_stylesheets(root: Element) -> None:
    """Put the declarations of each matching rule before the element's own, in the order of the cascade."""
    stylesheets = [element for element in root.iter() if get_tag(element) == "style"]
    if not stylesheets:
        return
    matcher = cssselect2.Matcher()
    for stylesheet in stylesheets:
        for selector_list, declarations in _iter_rules(stylesheet.text or ""):
            try:
                selectors = cssselect2.compile_selector_list(selector_list)
            except cssselect2.SelectorError:  # a browser skips such a rule too
                continue
            for selector in selectors:
                matcher.add_selector(selector, declarations)
        stylesheet.text = ""
    wrappers = cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
    for wrapper, matches in [(wrapper, matcher.match(wrapper)) for wrapper in wrappers]:
        if blocks := [block for _specificity, _order, pseudo_element, block in matches if not pseudo_element]:
            wrapper.etree_element.set("style", ";".join([*blocks, wrapper.etree_element.get("style", "")]))


class _StyleResolver:
    """Resolves variables and colours from the root down."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self._copy_ids: dict[tuple[str, frozenset[tuple[str, str]]], str] = {}
        has_variables = any("var(" in value for element in root.iter() for value in element.attrib.values())
        self._originals_by_id = index_by_id(copy.deepcopy(root)) if has_variables else {}

    def resolve_element(self, element: Element, inherited_variables: _Variables) -> None:
        declarations = sorted(_parse_style(element.get("style", "")), key=lambda declaration: declaration[2])
        variables = _define_variables(inherited_variables, {name: value for name, value, _ in declarations})
        for name, value in element.items():
            if name in COLOR_PROPERTIES or (name != "style" and "var(" in value and "}" not in name):
                element.set(name, _compute_value(name, value, variables))
        style: dict[str, str] = {}
        for name, value, _is_important in declarations:
            style.pop(name, None)  # a longhand must follow its shorthand
            style[name] = value
        if style:
            computed_style = {
                name: _compute_value(name, value, variables)
                for name, value in style.items()
                if not name.startswith("-")
            }
            move_geometry_to_attributes(element, computed_style)
            element.set("style", ";".join(f"{name}:{value}" for name, value in computed_style.items()))
        if get_tag(element) == "use" and variables:
            self._instantiate_use(element, variables)
        for child in list(element):
            self.resolve_element(child, variables)

    def _instantiate_use(self, use: Element, variables: _Variables) -> None:
        """Point `use` at a copy of its target, since the target inherits variables from each `use`."""
        for key in list_href_keys(use):
            target_id = use.attrib[key].strip()[1:]
            if target_id not in self._originals_by_id:
                continue
            instance = (target_id, frozenset(variables.items()))
            if instance not in self._copy_ids:
                self._copy_ids[instance] = f"boardgen-instance-{len(self._copy_ids)}"
                target = copy.deepcopy(self._originals_by_id[target_id])
                for descendant in target.iter():
                    descendant.attrib.pop("id", None)
                target.set("id", self._copy_ids[instance])
                SubElement(self._root, self._root.tag.removesuffix("svg") + "defs").append(target)
                self.resolve_element(target, variables)
            use.set(key, f"#{self._copy_ids[instance]}")


def _define_variables(inherited_variables: _Variables, style: dict[str, str]) -> _Variables:
    declared_variables = {name: value for name, value in style.items() if name.startswith("--")}
    if not declared_variables:
        return inherited_variables
    variables = inherited_variables | declared_variables
    for name, value in declared_variables.items():
        try:
            variables[name] = substitute_variables(value, variables, (name,))
        except UndefinedVariableError:
            del variables[name]
    return variables


def _compute_value(name: str, value: str, variables: _Variables) -> str:
    try:
        return normalize_value(name, value, variables)
    except UndefinedVariableError:
        return "inherit"
