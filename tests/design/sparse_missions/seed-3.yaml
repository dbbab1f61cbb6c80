# A generated mission before its layout is chosen. Positions are grid cells.
title: Torchlight in Wormwell
theme: dungeon

mission:
  brief: >-
    The Abbot needs the grimoire for a rite at the new moon, which is tomorrow. Take the crown from the
    Treasury and the grimoire from the Hoard, and be gone by the Shore.
  goals: all

rules: {play: arrows, vision: 2, lives: 2}

layout: exact
scale: 1mm

nodes:
  R1: {at: [0, 3], label: Milestone, role: start}
  R2: [1, 3]
  R3: [2, 3]
  S1: {at: [6, 2], label: Boat, role: exit}
  P1: [2, 0]
  P2: [2, 1]
  P3: {at: [2, 2], label: Tapestry, hide: true}
  H1: [6, 0]
  H2: [7, 0]
  H3: [6, 1]
  H4: [7, 1]
  T1: {at: [5, 0], label: Crown, role: goal}
  T2: [5, 1]
  C1: [3, 0]
  C2: [4, 0]
  C3: [3, 1]
  C4: [4, 1]
  C5: [3, 2]
  C6: {at: [4, 2], item: rusty key}
  A1: {at: [0, 0], label: Grimoire, role: goal}
  A2: [1, 0]
  A3: [0, 1]
  A4: [1, 1]
  K1: [1, 2]

paths:
  - [R2, R3, 1]
  - [R1, R2, 3]
  - [P1, P2, 3]
  - [P2, P3, 1]
  - [H2, H4, 2]
  - [H1, H2, 3]
  - [H1, H3, 1]
  - [H3, H4, 2]
  - [T1, T2, 2]
  - [C2, C4, 2]
  - [C1, C2, 3]
  - [C1, C3, 2]
  - [C4, C6, 2]
  - [C3, C4, 3]
  - [C3, C5, 3]
  - [C5, C6, 2]
  - [A2, A4, 2]
  - [A1, A2, 3]
  - [A1, A3, 2]
  - [A3, A4, 1]
  - [P3, C5, 2]
  - {from: P3, to: K1, length: 2, kind: door}
  - {from: H1, to: T1, length: 2, kind: door}
  - {from: T2, to: C4, length: 2, kind: door}
  - {from: R3, to: P3, length: 2, kind: door}
  - {from: S1, to: H3, length: 2, kind: door}
  - {from: R2, to: K1, length: 2, kind: door}
  - {from: P1, to: A2, length: 2, kind: door, locked: rusty key}
  - {from: A4, to: K1, length: 2, kind: door, locked: rusty key}
  - {from: P1, to: C1, length: 1, kind: vent}

patrols:
  blue: [A2, A4, K1, R2, R3, P3, P2, P1]
  red: [C6, C5, C3, C1, C2, C4]
  yellow: [P3, P2, P1, A2, A4, K1]

cameras:
  catacombs: {watches: [[C3], [C1], [C2], [C4]]}

rooms:
  Old Road: {nodes: [R1, R2, R3], outdoor: true}
  Shore: {nodes: [S1], outdoor: true}
  Passage: [P1, P2, P3]
  Banquet Hall: [H1, H2, H3, H4]
  Treasury: [T1, T2]
  Catacombs: [C1, C2, C3, C4, C5, C6]
  Hoard: [A1, A2, A3, A4]
  Kitchen: [K1]
