"""Generate seeded specs of each kind that a playtest reports on."""

import random
from pathlib import Path

import yaml

from benchmarks.advice import make_random_spec
from boardgen.design.generator.pipeline import GeneratorOptions, generate_specs
from tests.support.map_generators import generate_hex_spec
from tests.support.mixed_missions import generate_mixed_hex_mission, generate_mixed_mission
from tests.support.project_files import ROOT

DULL_SPEC = """\
nodes: {S: {role: start}, A: , B: , C: , G: {role: goal}}
paths: [[S, A, 3], [A, B, 3], [B, C, 3], [C, A, 3], [B, G, 3]]
patrols: {red: [B, A, C]}
"""
GAUNTLET_SPEC = """\
nodes: {S: {role: start}, A: , B: , C: , D: , E: , G: {role: goal}}
paths: [[S, A, 3], [A, B, 3], [B, C, 3], [C, G, 3], [C, D, 3], [D, E, 3], [E, B, 3]]
patrols: {red: [C, B, E, D]}
mission: {rounds: 9}
rules: {lives: 1, play: arrows}
"""


def override_rules(spec, **rules):
    return spec | {"rules": spec.get("rules", {}) | rules}


def limit_coins(spec):
    """Limit `spec` to one coin, so that the exhaustive search can enumerate every win."""
    return override_rules(spec, coins=min(1, spec["rules"]["coins"]))


def make_mission(seed, play_mode="arrows"):
    return override_rules(limit_coins(generate_mixed_mission(seed, 11)), play=play_mode)


def make_plain_map(seed, play_mode="arrows"):
    """Return a map without mechanics. The seed is scaled to skip every third one, which has them."""
    return override_rules(make_random_spec(3 * seed + 1), play=play_mode)


def make_hex_mission(seed, play_mode="arrows"):
    spec = limit_coins(generate_mixed_hex_mission(seed))
    return override_rules(spec | {"hex": spec["hex"] | {"arrows": play_mode != "cards"}}, play=play_mode)


def make_plain_hex_map(seed, play_mode="arrows"):
    spec = generate_hex_spec(7, 5, ("pointy", "flat")[seed % 2], seed, patrol_count=2, arrows=play_mode != "cards")
    return override_rules(spec, play="both" if play_mode == "cards" else play_mode, vision=1 + seed % 3)


def make_one_life_mission(seed, play_mode="arrows"):
    """Return a mission with one life, and a second guard on each patrol."""
    spec = override_rules(make_mission(seed, play_mode), lives=1)
    for patrol in spec["patrols"].values():
        patrol["guards"] = min(2, len(patrol.get("loop", "ab")))
    return spec


def make_unguarded_mission(seed):
    return make_mission(seed) | {"patrols": {}}


def make_map_without_role(seed):
    spec = make_plain_map(seed)
    spec["nodes"]["n0"].pop("role")
    return spec


def make_mission_with_setups(seed, make_base_spec=make_mission):
    """Return a mission with random setups, so that "easy" may be harder than "hard"."""
    rng = random.Random(f"set-ups {seed}")
    spec = override_rules(make_base_spec(seed), lives=2)
    name, patrol = next(iter(spec["patrols"].items()))
    patrol_nodes = patrol if isinstance(patrol, list) else patrol.get("loop") or patrol["beat"]
    setups = {
        difficulty: {
            "guards": {name: rng.sample(patrol_nodes, min(len(patrol_nodes), rng.randint(1, 2)))},
            "lives": rng.randint(1, 3),
        }
        for difficulty in ("easy", "hard")
    }
    return spec | {"mission": spec.get("mission", {}) | {"setups": setups}}


def make_queue_spec(seed):
    rng = random.Random(f"queue {seed}")
    cards = [
        {
            "name": f"card{number}",
            "count": rng.randint(1, 4),
            "trigger": rng.choice(["runs", "Runs", "rests", "hides", "fights"]),
            "chance": rng.choice([0.05, 0.1, 0.2, 0.4]),
        }
        for number in range(rng.randint(3, 6))
    ]
    return {"automa": {"cards": cards, "queue": {"from": "Main", "limit": rng.randint(1, 4)}}}


def make_campaign(seed):
    """Return the specs of a campaign's missions."""
    rng = random.Random(f"campaign {seed}")
    play_modes = ["arrows"] * 4 + ["cards", "both"]
    factories = [make_plain_map] * 4 + [make_mission, make_plain_hex_map]
    return [rng.choice(factories)(rng.randrange(100), rng.choice(play_modes)) for _ in range(rng.randint(2, 3))]


def generate_mission(seed, play_mode="arrows"):
    """Return a spec from boardgen's generator, which always has an unseen win."""
    (text,) = generate_specs(GeneratorOptions(seed=seed, node_count=10), Path("made.yaml")).files.values()
    return override_rules(yaml.safe_load(text), play=play_mode)


def generate_mission_with_setups(seed):
    return make_mission_with_setups(seed, generate_mission)


def generate_campaign(seed):
    generated = generate_specs(GeneratorOptions(seed=seed, node_count=12, mission_count=2), Path("made.yaml"))
    specs = map(yaml.safe_load, generated.files.values())
    return [override_rules(spec, play="arrows") for spec in specs if "missions" not in spec]


def make_blocked_mission(seed):
    """Return a mission with extra locked or one-way edges, which usually make it unwinnable."""
    rng = random.Random(f"cut off {seed}")
    spec = make_unguarded_mission(seed)
    items = [node["item"] for node in spec["nodes"].values() if "item" in node]
    for edge in rng.sample(spec["paths"], 4):
        if edge["kind"] == "window":
            continue
        edge |= rng.choice([{"one_way": True}, {"locked": rng.choice(items)} if items else {}])
    return spec


def load_example_spec(name, countdown=None):
    spec = override_rules(yaml.safe_load((ROOT / "layouts" / name).read_text("utf-8")), play="arrows")
    return override_rules(spec, countdown=countdown) if countdown else spec


def parse_arrows_spec(text):
    return override_rules(yaml.safe_load(text), play="arrows")


def make_queue_without_chances(seed):
    spec = make_queue_spec(seed)
    for card in spec["automa"]["cards"]:
        del card["chance"]
    return spec


def make_map_without_guards():
    return {"nodes": {"A": [0, 0], "B": [1, 0]}, "paths": [["A", "B"]]}


def make_tile_set():
    """Return a tile set, whose sample arena is played but has no proof."""
    return {"tiles": {"count": 12}}
