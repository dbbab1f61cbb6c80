"""Compute a kit's JSON files from its plan, without rendering any page."""

import json

import boardgen
from boardgen.kit.json_export import make_board_json, make_cards_json
from boardgen.kit.pipeline import plan_kit


def compute_kit_json(spec_path, name="board"):
    """Return the contents of board.json or cards.json for the spec at `spec_path`."""
    plan = plan_kit(boardgen.load(spec_path))
    return json.loads(make_board_json(plan.map) if name == "board" else make_cards_json(plan))
