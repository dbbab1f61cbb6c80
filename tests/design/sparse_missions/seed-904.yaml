# A generated mission before its layout is chosen. Positions are grid cells.
title: Lights Out at Quillon
theme: manor

mission:
  brief: >-
    Your great-aunt has insured the love letters twice over, and is planning a small fire. Take the emeralds
    from the Master Bedroom and the love letters from the Private Study, and get out by the Stable Yard.
  goals: all

rules: {play: arrows, vision: 2, lives: 2}

layout: exact
scale: 1mm

nodes:
  D1: [2, 0]
  D2: {at: [3, 0], label: Lodge gate, role: start}
  Y1: {at: [5, 0], label: Pony trap, role: exit}
  P1: [4, 2]
  P2: [5, 2]
  P3: [6, 2]
  B1: [0, 1]
  B2: [1, 1]
  B3: {at: [0, 2], label: Emeralds, role: goal}
  B4: {at: [1, 2], label: Alcove, hide: true}
  B5: [0, 3]
  B6: [1, 3]
  N1: [2, 2]
  N2: [3, 2]
  N3: [2, 3]
  N4: [3, 3]
  A1: [4, 3]
  A2: [5, 3]
  S1: {at: [6, 3], label: Love letters, role: goal}
  C1: [2, 1]
  C2: [3, 1]
  E1: [4, 1]
  W1: [5, 1]
  W2: {at: [6, 1], item: ivory key}

paths:
  - [D1, D2, 2]
  - [P1, P2, 2]
  - [P2, P3, 1]
  - [B5, B6, 3]
  - [B3, B5, 1]
  - [B4, B6, 3]
  - [B1, B2, 1]
  - [B1, B3, 3]
  - [B2, B4, 2]
  - [N3, N4, 3]
  - [N1, N2, 2]
  - [N1, N3, 3]
  - [N2, N4, 3]
  - [A1, A2, 2]
  - [C1, C2, 3]
  - [W1, W2, 3]
  - {from: P1, to: A1, length: 2, kind: door}
  - {from: P1, to: N2, length: 2, kind: door}
  - {from: P3, to: W2, length: 2, kind: door}
  - {from: P1, to: E1, length: 2, kind: door}
  - {from: B2, to: C1, length: 2, kind: door}
  - {from: C2, to: E1, length: 2, kind: door}
  - {from: Y1, to: W1, length: 2, kind: door}
  - {from: D1, to: C1, length: 2, kind: door}
  - {from: E1, to: W1, length: 2, kind: door}
  - {from: N4, to: A1, length: 2, kind: door}
  - {from: B6, to: N3, length: 2, kind: door}
  - {from: N1, to: C1, length: 2, kind: door}
  - {from: P3, to: S1, length: 2, kind: door, locked: ivory key}
  - {from: A2, to: S1, length: 2, kind: door, locked: ivory key}
  - {from: P2, to: A2, length: 1, kind: vent}

patrols:
  blue: [P3, W2, W1, E1, P1, A1, A2, S1]
  red: [B5, B6, B4, B2, B1, B3]
  yellow: [C1, N1, N3, B6, B4, B2]

cameras:
  passage: {watches: [[P2], [], [], [P3]]}

rooms:
  Drive: {nodes: [D1, D2], outdoor: true}
  Stable Yard: {nodes: [Y1], outdoor: true}
  Passage: [P1, P2, P3]
  Master Bedroom: [B1, B2, B3, B4, B5, B6]
  Dining Room: [N1, N2, N3, N4]
  Bathroom: [A1, A2]
  Private Study: [S1]
  Chapel: [C1, C2]
  Estate Office: [E1]
  Wine Cellar: [W1, W2]
