# The Stolen Hour, mission 5. New: coins and noisy ground, which draw guards away. Everything else returns.
title: The Observatory

mission:
  brief: >-
    One piece is left: the escapement, which gives the clock its tick. The Astronomer took it so that the
    stars would never set, and she keeps it in sight of her telescope, but she never could ignore a small
    unexplained noise. Take your whole wages, which are two pennies, mind the loose board, and bring the
    morning home.

rules: {play: arrows, coins: 2}

# A snowy hilltop, trimmed in brass.
theme:
  base: station
  trim: "#D9BC7E"
  wall: "#2E3563"
  border: deco
  furniture: [dish, scanner, console, globe, bookcase, desk, laboratory, tanks, plant, bench, boulders]

# The nodes stay where they are put, which keeps the walls square.
layout: exact
scale: 0.98mm

nodes:
  # Hilltop
  ST: {at: [295, 222], label: Hill path, role: start}
  T4: [248, 222]
  T3: {at: [170, 222], label: Ice, noisy: true}
  T2: [101, 222]
  T1: [52, 222]
  T5: [0, 164]
  EX: {at: [0, 222], label: Sledge, role: exit}
  # Corridor
  CO: {at: [52, 164], label: Coats, hide: true}
  C1: [101, 164]
  C2: [170, 164]
  C3: [248, 164]
  C4: [295, 164]
  # Chart Library
  L1: [0, 46]
  L2: [52, 46]
  L3: [101, 46]
  L4: {at: [101, 106], label: Loose board, noisy: true}
  L5: [52, 106]
  L6: [0, 106]
  # Photo Lab
  DR: {at: [0, 0], label: Curtain, hide: true}
  # Study
  B1: [52, 0]
  B2: {at: [120, 0], item: dome key}
  # Dome: a ring, with the telescope in the middle
  TE: {at: [257, 46], label: Telescope}
  D1: [201, 46]
  D2: [219, 0]
  ES: {at: [295, 0], label: The escapement, role: goal}
  D3: [313, 46]
  D4: [295, 88]
  D5: [219, 88]

paths:
  # Guards see as far as a length of 2, so a 3 is a stretch of shadow. Any path takes one move.
  - [ST, T4, 3]
  - [T4, T3, 3]
  - [T3, T2, 3]
  - [T2, T1, 1]
  - [T1, EX, 1]
  - [T5, EX, 3]
  - [CO, C1, 2]
  - [C1, C2, 3]
  - [C2, C3, 2]
  - [C3, C4, 3]
  - [L1, L2, 2]
  - [L2, L3, 2]
  - [L3, L4, 2]
  - [L4, L5, 3]
  - [L5, L6, 2]
  - [L6, L1, 2]
  - [B1, B2, 2]
  - [D1, D2, 2]
  - [D2, ES, 2]
  - [ES, D3, 2]
  - [D3, D4, 2]
  - [D4, D5, 3]
  - [D5, D1, 3]
  - [TE, ES, 2]
  - [TE, D1, 3]
  - [TE, D4, 1]
  # Doors stop sight, and coins.
  - {from: T4, to: C3, length: 2, kind: door}
  - {from: T2, to: C1, length: 2, kind: door}
  - {from: C1, to: L4, length: 2, kind: door}
  - {from: L6, to: T5, length: 2, kind: door}
  - {from: L1, to: DR, length: 2, kind: door}
  - {from: L2, to: B1, length: 2, kind: door}
  - {from: CO, to: L5, length: 2, kind: door}
  # A lock stops only the player. The guards have keys of their own.
  - {from: L3, to: D1, length: 2, locked: dome key}
  - {from: C4, to: D4, length: 2, locked: dome key}

patrols:
  red: [TE]  # the Astronomer: a sentry who sees the goal, and moves only for a noise
  blue: [L6, L1, L2, L3, L4, L5]  # her assistant
  yellow: {beat: [C3, C2, C1]}  # the housekeeper
  green: [T3, T2, C1, C2, C3, T4]  # the porter

cameras:
  gate: {watches: [[T5], [], [], [T1]]}

rooms:
  Hilltop: {nodes: [ST, T1, T2, T3, T4, T5, EX], outdoor: true}
  Corridor: [CO, C1, C2, C3, C4]
  Chart Library: {nodes: [L1, L2, L3, L4, L5, L6], ground: parquet}
  Photo Lab: {nodes: [DR], ground: tiles}
  Study: {nodes: [B1, B2], ground: boards}
  Dome: {nodes: [TE, D1, D2, ES, D3, D4, D5], ground: panels}
