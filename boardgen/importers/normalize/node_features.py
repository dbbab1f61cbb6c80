"""Reads the node features (items, hiding places and noisy floors) from a diagram's shapes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from boardgen.diagnostics import limits
from boardgen.importers.diagram import DiagramShape, ImportLog, casefold_keys, describe_shape
from boardgen.importers.keywords import FLAG_FEATURES, Feature, extract_features, parse_boolean
from boardgen.importers.label_text import normalize_whitespace, quote_label, to_printable


@dataclass(frozen=True)
class NodeFeatures:
    item: str = ""
    flags: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.item or self.flags)


def normalize_item_name(item: str) -> str:
    """Return a comparison key that is equal for all spellings of `item`."""
    return to_printable(item, limits.TOKEN_CHARS).casefold()


def strip_feature_keywords(shape: DiagramShape) -> DiagramShape:
    """Remove the feature keywords from the label and name, since the board draws them as icons."""
    _, label = extract_features(shape.label)
    _, name = extract_features(shape.name)
    return replace(shape, label=label, name=name)


def _collect_features(shape: DiagramShape, invalid_values: list[str]) -> list[Feature]:
    """Return the features of `shape`, those from its data first. Append errors to `invalid_values`."""
    data = casefold_keys(shape.data)
    declared_features = []
    if parse_boolean(data.get("item", "")) is not False:
        declared_features.append(Feature("item", normalize_whitespace(data["item"])))
    for flag in FLAG_FEATURES:
        is_set = parse_boolean(data.get(flag, ""))
        if is_set is None:
            invalid_values.append(f"{quote_label(f'{flag}: {data[flag]}')} at {describe_shape(shape)}")
        elif is_set:
            declared_features.append(Feature(flag))
    declared_features += shape.features
    for text in (shape.label, shape.name):
        features, _ = extract_features(text)
        declared_features += features
    return declared_features


def has_features(shape: DiagramShape) -> bool:
    return bool(_collect_features(shape, []))


def _select_first_items(
    shapes: Mapping[str, DiagramShape], features_by_key: Mapping[str, list[Feature]], log: ImportLog
) -> dict[str, str]:
    item_by_key: dict[str, str] = {}
    unnamed_item_shapes = []
    extra_items = []
    for key, features in features_by_key.items():
        for item in (feature.item for feature in features if feature.key == "item"):
            if parse_boolean(normalize_item_name(item)) is not None:
                unnamed_item_shapes.append(describe_shape(shapes[key]))
            elif normalize_item_name(item_by_key.setdefault(key, item)) != normalize_item_name(item):
                extra_items.append(f"{quote_label(item)} at {describe_shape(shapes[key])}")
    log.warn_about("left out items with no name, at", unnamed_item_shapes, "name one like `(item: brass key)`")
    log.warn_about("left out second items", extra_items, "a node holds one, so move them to others")
    return item_by_key


def _choose_item_names(items: Iterable[str], lock_keys: set[str], log: ImportLog) -> dict[str, str]:
    """Return each item's spec name by normalized name. Drop items over the limit, `lock_keys` last."""
    names_by_key: dict[str, str] = {}
    rename_descriptions = []
    for item in dict.fromkeys(items):
        valid_name = to_printable(item, limits.TOKEN_CHARS)
        names_by_key.setdefault(normalize_item_name(item), valid_name)
        if valid_name != item:
            rename_descriptions.append(f"{quote_label(item)} to {quote_label(valid_name)}")
    log.warn_about(
        "changed the names of items",
        rename_descriptions,
        f"a name has {limits.TOKEN_CHARS} printable characters at most",
    )
    ranked_keys = sorted(names_by_key, key=lambda key: key not in lock_keys)
    dropped_names = [quote_label(names_by_key.pop(key)) for key in ranked_keys[limits.ITEMS :]]
    log.warn_about(f"left out items over the limit of {limits.ITEMS} different ones", dropped_names)
    return names_by_key


def read_features(shapes: Mapping[str, DiagramShape], locks: Iterable[str], log: ImportLog) -> dict[str, NodeFeatures]:
    """Return the features of each shape. Over the item limit, items named in `locks` have priority."""
    invalid_values: list[str] = []
    features_by_key = {key: _collect_features(shape, invalid_values) for key, shape in shapes.items()}
    log.warn_about("left out data", invalid_values, "write true or false")
    item_by_key = _select_first_items(shapes, features_by_key, log)
    item_names = _choose_item_names(item_by_key.values(), set(map(normalize_item_name, locks)), log)
    node_features = {}
    for key, features in features_by_key.items():
        item = item_names.get(normalize_item_name(item_by_key.get(key, "")), "")
        flags = tuple(flag for flag in FLAG_FEATURES if Feature(flag) in features)
        node_features[key] = NodeFeatures(item, flags)
    return node_features
