# Made by `boardgen generate --seed 904 --nodes 24 --difficulty normal --with keys,hides,cameras,vents`.
# As it was made, the shortest unseen win takes 29 rounds, against 18 with no guards or cameras.
title: Lights Out at Quillon
theme: manor

mission:
  brief: >-
    Your great-aunt has insured the love letters twice over, and is planning a small fire. Take the emeralds
    from the Master Bedroom and the love letters from the Private Study, and get out by the Stable Yard.
  goals: all

# More lives make it easier. `play: both` adds the decks that drive the guards by cards.
rules: {play: arrows, vision: 2, lives: 2}

# If a change makes marks collide, remove these two lines, and boardgen will move the nodes.
layout: exact
scale: 1mm

nodes:
  # Drive
  D1: [0, 120]
  D2: {at: [0, 168], label: Lodge gate, role: start}
  # Stable Yard
  Y1: {at: [0, 282], label: Pony trap, role: exit}
  # Passage
  P1: [108, 224]
  P2: [108, 282]
  P3: [108, 351]
  # Master Bedroom
  B1: [48, 0]
  B2: [48, 51]
  B3: {at: [108, 0], label: Emeralds, role: goal}
  B4: {at: [108, 51], label: Alcove, hide: true}
  B5: [166, 0]
  B6: [166, 51]
  # Dining Room
  N1: [108, 120]
  N2: [108, 168]
  N3: [166, 120]
  N4: [166, 168]
  # Bathroom
  A1: [166, 224]
  A2: [166, 282]
  # Private Study
  S1: {at: [166, 351], label: Love letters, role: goal}
  # Chapel
  C1: [48, 120]
  C2: [48, 168]
  # Estate Office
  E1: [48, 224]
  # Wine Cellar
  W1: [48, 282]
  W2: {at: [48, 351], item: ivory key}

paths:
  # Open paths. A guard sees along them for a length of 2.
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
  # Doors stop sight.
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
  # Locks stop you until you hold their key. Guards have their own.
  - {from: P3, to: S1, length: 2, kind: door, locked: ivory key}
  - {from: A2, to: S1, length: 2, kind: door, locked: ivory key}
  # Vents stop guards and sight, but not you.
  - {from: P2, to: A2, length: 1, kind: vent}

# Each guard starts on the first node of its list.
patrols:
  blue: [P3, W2, W1, E1, P1, A1, A2, S1]  # the housekeeper
  red: [B5, B6, B4, B2, B1, B3]  # the nephew
  yellow: [C1, N1, N3, B6, B4, B2]  # the butler

# Each list is what a camera sees at one step. It turns a step in each round.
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
