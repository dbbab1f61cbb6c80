"""Small specs for rule tests. Each rule has a distinct value, so that a swapped placeholder is detected."""

# S - A - B - C - D - G, with a sentry on C.
HALL_SPEC = """
nodes: {S: {role: start}, A: , B: , C: , D: , G: {role: goal}}
paths: [[S, A, 3], [A, B, 1], [B, C, 1], [C, D, 3], [D, G, 3]]
patrols: {red: [C]}
rules: {vision: 2, countdown: 4, lives: 5}
"""
ONE_LIFE_SPEC = HALL_SPEC.replace("lives: 5", "lives: 1")
ZERO_VISION_SPEC = HALL_SPEC.replace("vision: 2", "vision: 0")
#     N
# W - X - E - F
#     S
CROSS_SPEC = """
layout: exact
nodes: {X: [0, 0], N: [0, -1], E: [1, 0], S: [0, 1], W: [-1, 0], F: [2, 0]}
paths: [[X, N, 1], [X, E, 1], [X, S, 1], [X, W, 2], [E, F, 1]]
patrols: {red: {beat: [W, X, E]}, blue: {beat: [N, X, S]}}
rules: {vision: 3, countdown: 4, lives: 5}
"""
# A - B    Red walks clockwise, with two guards. A one-way path leads from P to C, and none leads back.
# D - C < P
RING_SPEC = """
layout: exact
nodes:
  A: [0, 0]
  B: [1, 0]
  C: [1, 1]
  D: [0, 1]
  P: {at: [2, 1], role: spawn}
  Q: {at: [2, 0], role: goal}
  R: {at: [-1, 0], role: goal}
paths:
  - [A, B, 1]
  - [B, C, 1]
  - [C, D, 1]
  - [D, A, 1]
  - {from: P, to: C, length: 1, one_way: true}
  - [P, Q, 3]
  - [R, A, 3]
patrols: {red: {loop: [A, B, C, D], guards: 2}}
destinations: {blue: [R]}
rules: {vision: 2, countdown: 4, lives: 5}
"""
LINE_SPEC = """
paths: [[A, B, 3], [B, C, 3], [C, D, 3], [D, E, 3], [E, F, 3]]
patrols: {red: {beat: [A, B, C, D, E], guards: 2}, blue: [F]}
rules: {vision: 2, countdown: 4, lives: 5}
"""
# A1 B1 C1 D1 E1
#   A2 B2 C2 D2 E2     D3 is a pit, and B4 a wall.
# A3 B3 C3 ~~ E3
#   A4 ## C4 D4 E4
# A5 B5 C5 D5 E5
HEX_FLOOR = """
hex:
  grid: [". . . . .", ". . . . .", ". . . ~ .", ". # . . .", ". . . . ."]
  walls: [[D5, E5]]
  doors: [[A5, B5]]
  arrows: true
nodes: {A5: {role: start}, E5: {role: goal}}
patrols: {red: {beat: [A1, B1, C1]}, blue: {beat: [B1, B2]}}
rules: {vision: 3, countdown: 4, lives: 5}
"""
PLAIN_HEX_FLOOR = 'hex: {grid: [". . .", ". . ."]}\npatrols: {red: [A1]}\nrules: {vision: 2, countdown: 4, lives: 5}'
TILE_SET = "tiles: {count: 12}"

# K   W . .          K is down a vent, and W beyond a window from the sentry on P.
# |  /     .
# S - A -door- B - P -stairs- C -lock- G - X
HOUSE_SPEC = """
nodes: {S: {role: start}, K: {item: key}, A: , W: , B: , P: , C: , G: {role: goal}, X: {role: exit}}
paths:
  - [S, A, 3]
  - [S, W, 3]
  - {from: S, to: K, length: 1, kind: vent}
  - {from: A, to: B, length: 1, kind: door}
  - [B, P, 1]
  - {from: P, to: W, length: 1, kind: window}
  - {from: P, to: C, length: 1, kind: stairs}
  - {from: C, to: G, length: 1, locked: key}
  - [G, X, 3]
patrols: {red: [P]}
mission: {rounds: 30, brief: "In and out.\\n\\nNo *fuss*."}
rules: {vision: 2, countdown: 4, lives: 5}
"""
# S - A - N - P - H - X, with noisy ground on N, a sentry on P and a hiding place on H.
# Vents lead from S by K to P.
YARD_SPEC = """
nodes: {S: {role: start}, K: , A: , N: {noisy: true}, P: , H: {hide: true}, X: {role: exit}}
paths:
  - [S, A, 3]
  - [A, N, 3]
  - [N, P, 3]
  - [P, H, 1]
  - [H, X, 1]
  - {from: S, to: K, length: 1, kind: vent}
  - {from: K, to: P, length: 1, kind: vent}
patrols: {red: [P]}
rules: {vision: 2, countdown: 4, lives: 5, coins: 3, hearing: 6}
"""
# S - K - G, with H off K. No guards, and two cameras.
CAMERAS_ONLY = """
nodes: {S: {role: start, item: pass}, K: {item: fuse}, G: {role: goal}, H: {role: goal}}
paths: [{from: S, to: K, locked: pass}, [K, G], [K, H]]
cameras: {vault: {watches: [[], [G], [H]]}, porch: {watches: [[K]], off_with: fuse}}
mission: {goals: all}
"""
# S - A - B - C - D - E - G. Red has speed 2 and vision 1, and blue has the defaults.
FAST_PATROL = """
nodes: {S: {role: start}, A: , B: , C: , D: , E: , G: {role: goal}}
paths: [[S, A, 3], [A, B, 2], [B, C, 2], [C, D, 2], [D, E, 2], [E, G, 3]]
patrols: {blue: {beat: [E, D, C]}, red: {beat: [A, B, C, D], speed: 2, vision: 1}}
cameras: {gate: {watches: [[G], []]}}
rules: {vision: 2, countdown: 4, lives: 5, coins: 1, hearing: 3}
"""
ARROWS_ONLY = FAST_PATROL.replace("lives: 5", "lives: 1, play: arrows")
# A1 B1 C1 # E1 F1, with stairs from C1 to E1.
HEX_STAIRS = """
hex: {grid: ["...#.."], arrows: true}
nodes: {A1: {role: start}, F1: {role: goal}}
paths: [{from: C1, to: E1, kind: stairs}]
patrols: {red: [E1]}
rules: {vision: 3, countdown: 4, lives: 5, coins: 1, hearing: 2}
"""
