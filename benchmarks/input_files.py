"""Writes the input files of the speed benchmark, for boardgen and for protograf."""

import csv
import random

import numpy as np
import yaml
from PIL import Image

from tests.support.map_generators import generate_hex_spec, generate_map_spec

WORDS = (
    "move draw discard one two guard card door shadow near each turn until your next round may take a the "
    "from hand ignore noise lantern key then roll again if no longer seen"
)
PROTOGRAF_CARDS_SCRIPT = """
from protograf import *
Create(filename="peer.pdf", paper="A4")
Data(filename="{table}")
Deck(card_size="poker")
Card("*", text(text=T("{{{{ name }}}}"), x=3.1, y=1, font_size=14))
Card("*", text(text=T("{{{{ text }}}}"), x=0.5, y=2, width=5.3, height=5, wrap=True, font_size=10))
Card("*", text(text=T("{{{{ cost }}}}"), x=3.1, y=8, font_size=10))
Save()
"""
PROTOGRAF_IMAGES_SCRIPT = """
from protograf import *
Create(filename="peer.pdf", paper="A4")
Data(filename="{table}")
Deck(card_size="poker")
Card("*", text(text=T("{{{{ name }}}}"), x=3.1, y=1, font_size=14))
Card("*", image(T("{{{{ image }}}}"), x=0.9, y=1.5, width=4.5, height=4.5))
Card("*", text(text=T("{{{{ text }}}}"), x=0.5, y=6.2, width=5.3, height=2.4, wrap=True, font_size=8))
Save()
"""
PROTOGRAF_HEXES_SCRIPT = """
from protograf import *
Create(filename="peer.pdf", paper="A0")
Hexagons(rows=20, cols=20, height=3.8, orientation="pointy", coord_elevation="top", coord_type_x="upper")
Save()
"""


def write_text_deck(directory, card_count):
    """Write a deck of distinct cards, and return the paths of the spec and the protograf script."""
    rng, words, table_path = random.Random(card_count), WORDS.split(), directory / f"cards{card_count}.csv"
    with table_path.open("w", newline="", encoding="utf-8") as stream:
        rows = (
            [f"{rng.choice(words).title()} {index}", " ".join(rng.choices(words, k=16)).capitalize() + ".", index % 7]
            for index in range(card_count)
        )
        csv.writer(stream).writerows([["name", "text", "cost"], *rows])
    return (
        _write_text(table_path.with_suffix(".yaml"), f"decks: {{items: {table_path.name}}}"),
        _write_text(table_path.with_suffix(".py"), PROTOGRAF_CARDS_SCRIPT.format(table=table_path.name)),
    )


def _make_noise_image(seed):
    """Return a 1,024-pixel square of noisy gradients, which compresses as badly as a painting."""
    rng = np.random.default_rng(seed)
    gradient = Image.fromarray(rng.integers(20, 235, (12, 12, 3), "uint8")).resize((1024, 1024))
    noise = rng.integers(-6, 7, (1024, 1024, 3))
    return Image.fromarray((np.asarray(gradient) + noise).clip(0, 255).astype("uint8"))


def write_illustrated_deck(directory, card_count):
    """Write a deck with one PNG per card, and return the paths of the spec and protograf script."""
    rng = random.Random(card_count)
    table_path = directory / f"illustrated{card_count}.csv"
    rows = [["name", "text", "image"]]
    for index in range(card_count):
        _make_noise_image(index).save(directory / f"art{index}.png")
        rows.append([f"Card {index}", " ".join(rng.choices(WORDS.split(), k=12)), f"art{index}.png"])
    with table_path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(rows)
    return (
        _write_text(table_path.with_suffix(".yaml"), f"decks: {{items: {table_path.name}}}"),
        _write_text(table_path.with_suffix(".py"), PROTOGRAF_IMAGES_SCRIPT.format(table=table_path.name)),
    )


def write_large_board(directory):
    """Write a board of about 145 megapixels at 300 dpi, which is near the export limit."""
    spec = generate_map_spec("grid", 200) | {"print": {"board": "1020mm x 1020mm"}}
    return _write_spec(directory / "big.yaml", spec)


def write_hex_map(directory):
    return _write_spec(directory / "hexes.yaml", generate_hex_spec(20, 20)), _write_text(
        directory / "hexes.py", PROTOGRAF_HEXES_SCRIPT
    )


def write_node_map(directory, kind, node_count):
    return _write_spec(directory / f"{kind}{node_count}.yaml", generate_map_spec(kind, node_count))


def _write_spec(path, spec):
    return _write_text(path, yaml.safe_dump(spec, default_flow_style=None, sort_keys=False))


def _write_text(path, text):
    path.write_text(text, "utf-8")
    return path
