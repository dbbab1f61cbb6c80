"""Plans, layouts and kits that are computed once per process. Callers must not modify the results.

An example is named by its path in layouts/ without the suffix, such as "bank" or "stolen-hour/1-pawnshop".
A test of reproducibility, or one that patches a stage, must call the stage itself.
"""

import atexit
import json
import shutil
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import boardgen
from boardgen.graphics.backends.pdf import render_pdf
from boardgen.kit.assembly import make_postprocessor
from boardgen.kit.components.boards import build_print_shop_pages, draw_boards
from boardgen.kit.pipeline import plan_kit, render_kit_files
from boardgen.layout.map_layout import lay_out_map
from tests.support.project_files import ROOT


def make_temporary_directory():
    """Return a new directory, which is removed when the process exits."""
    directory = tempfile.mkdtemp(prefix="boardgen-test-")
    atexit.register(shutil.rmtree, directory, ignore_errors=True)
    return Path(directory)


@cache
def plan_example(name):
    return plan_kit(boardgen.load(ROOT / f"layouts/{name}.yaml"))


@cache
def lay_out_example(name):
    """Return the `MapLayout` of an example, or of one mission of the example campaign."""
    campaign_name, _, mission_name = name.partition("/")
    plan = plan_example(campaign_name)
    return (plan.missions[mission_name] if mission_name else plan).map


@cache
def render_example(name, **print_settings):
    """Return the bytes of each file of an example's kit by file name, reusing the example's plan."""
    return render_kit_files(restyle_plan(plan_example(name), **print_settings))[0]


@cache
def build_example(name, **options):
    """Return the `BuildResult` of an example, for a test that needs files or an option that affects the layout."""
    return boardgen.build(ROOT / f"layouts/{name}.yaml", make_temporary_directory(), **options)


def load_spec(spec):
    """Load the dict `spec`, which must not refer to other files."""
    with tempfile.TemporaryDirectory() as directory:
        spec_path = Path(directory, "spec.yaml")
        spec_path.write_text(json.dumps(spec, ensure_ascii=False), "utf-8")
        return boardgen.load(spec_path)


def lay_out_spec(spec):
    """Return the `MapLayout` of the dict `spec`."""
    return _lay_out_spec_json(json.dumps(spec))


@cache
def _lay_out_spec_json(spec_json):
    return lay_out_map(load_spec(json.loads(spec_json)))


def restyle_plan(plan, theme=None, **print_settings):
    """Return `plan` with another `theme` or other `print_settings`, and with the same layout."""
    game = replace(
        plan.game, theme=theme or plan.game.theme, print_settings=replace(plan.game.print_settings, **print_settings)
    )
    return replace(plan, game=game, map=plan.map and replace(plan.map, game=game))


def render_board_pdf(plan):
    """Return the bytes of board.pdf, without drawing the rest of the kit."""
    plan = plan.with_print_settings(plan.game.print_settings)
    page = build_print_shop_pages(plan.game, draw_boards(plan))["board"]
    return render_pdf([make_postprocessor(plan.game)(page)], "", "")
