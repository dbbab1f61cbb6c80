# A map of corridors: goals in order, vents and windows, a round limit, a sentry and a polar station's rooms.

title: Ice Station Petrel
version: "1.0"
intro: >
  The station went quiet after the drill struck something. Somebody has to find out what.
theme: station

mission:
  brief: >
    The radio log gives the number of the core sample, so read that first. Then take the sample from cold
    storage, and be back at the airlock before the storm closes the pass.
  goals: [N10, N13]     # in this order
  rounds: 45

nodes:
  M1: {at: [0, 3], role: start}
  M2: [1, 3]
  M3: [2, 3]
  M4: [3, 3]
  M5: [4, 3]
  M6: [5, 3]
  M7: [6, 3]
  M8: [7, 3]
  N1: [1, 2]
  N2: [1, 1]
  N3: {at: [0, 1], label: Bunks}
  N4: [2, 1]
  N5: [3, 1]
  N6: [3, 2]
  N7: {at: [2, 2], label: Galley}
  N8: [4, 1]
  N9: [5, 1]
  N10: {at: [4, 2], label: Radio, role: goal}
  N11: [5, 2]
  N12: [6, 1]
  N13: {at: [7, 1], label: Cold storage, role: goal}
  N14: [7, 2]
  S1: [2, 4]
  S2: [2, 5]
  S3: [1, 5]
  S4: [1, 4]
  S5: [3, 5]
  S6: [4, 5]
  S7: [4, 4]
  S8: [3, 4]
  S9: [5, 5]
  S10: [6, 5]
  S11: [6, 4]
  S12: {at: [7, 5], label: Drill}
  S13: [7, 4]
  N15: [6, 2]

paths:
  # The main corridor
  - [M1, M2, 3]
  - [M2, M3, 3]
  - [M3, M4, 2]
  - [M4, M5, 2]
  - [M5, M6, 2]
  - [M6, M7, 2]
  - [M7, M8, 2]
  # North wing
  - [M2, N1, 1]
  - [N1, N2, 3]
  - [N2, N3, 3]
  - [N2, N4, 1]
  - [N4, N5, 2]
  - [N5, N6, 1]
  - [N6, M4, 2]
  - [N6, N7, 2]
  - [N5, N8, 3]
  - [N8, N9, 2]
  - [N8, N10, 1]
  - [N9, N11, 1]
  - [N11, M6, 2]
  - [N9, N12, 2]
  - [N12, N13, 3]
  - [N11, N15, 2]
  - [M8, N14, 2]
  - [N14, N13, 2]
  # South wing
  - [M3, S1, 2]
  - [S1, S2, 1]
  - [S2, S3, 2]
  - [S3, S4, 1]
  - [S2, S5, 2]
  - [S5, S8, 2]
  - [S5, S6, 1]
  - [S6, S7, 2]
  - [S7, M5, 1]
  - [S6, S9, 3]
  - [S9, S10, 2]
  - [S10, S11, 3]
  - [S11, M7, 2]
  - [S10, S12, 2]
  - [S12, S13, 1]
  - [S13, M8, 2]
  - {from: S4, to: M2, length: 1, one_way: true}
  # Ways that no guard takes
  - {from: N7, to: M3, length: 2, kind: window}
  - {from: N10, to: M5, length: 2, kind: window}
  - {from: N3, to: M1, length: 3, kind: vent}
  - {from: N15, to: N14, length: 3, kind: vent}

patrols:
  orange: [M4, M3, M2, N1, N2, N4, N5, N6]
  cyan: {loop: [M5, S7, S6, S5, S2, S1, M3, M4], guards: 2}
  yellow: {beat: [N8, N9, N11, M6, M7, M8, N14]}
  pink: [S12]

rooms:
  Airlock: [M1]
  Main corridor: [M2, M3, M4, M5, M6, M7, M8]
  Quarters: [N1, N2, N3, N4]
  Mess: [N5, N6, N7]
  Radio room: [N8, N10]
  Laboratory: [N9, N11, N15]
  Freezer: [N12, N13, N14]
  Garage: [S1, S2, S3, S4]
  Stores: [S5, S6, S7, S8]
  Drill hall: [S9, S10, S11, S12, S13]

rules: {vision: 2, countdown: 6, lives: 2}
