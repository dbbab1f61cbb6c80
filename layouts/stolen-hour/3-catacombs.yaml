# The Stolen Hour, mission 3. New: hiding places, where a guard can walk right past. Without them there is no
# unseen win. Doors and a key return.
title: The Catacombs

mission:
  brief: >-
    The sexton, who likes a lie-in, has buried the bell's hammer in the old abbot's tomb and hung the iron key
    in the vestry. The passages below are too narrow to dodge in, so tuck yourself into a hiding place and let
    the lanterns go by. The residents will not mind budging up.

rules: {play: arrows}

# Old stone under a green churchyard.
theme:
  base: dungeon
  outdoors: [grass]
  furniture: [tomb, altar, statue, brazier, chest, bookcase, bench, bones, boulders, mushrooms, puddle, tree, bush, leaves]

# The nodes stay where they are put, in millimetres, which keeps the walls square.
layout: exact
scale: 1mm

nodes:
  # Churchyard
  ST: {at: [0, 0], label: Lychgate, role: start}
  Y1: [56, 0]
  Y2: [56, 52]
  EX: {at: [0, 52], label: Yew tree, role: exit}
  # Chapel
  C1: [126, 0]
  C2: [188, 0]
  C3: [188, 52]
  C4: [126, 52]
  PU: {at: [258, 52], label: Pulpit, hide: true}
  # Vestry
  VE: {at: [258, 0], item: iron key}
  # Ossuary
  NI: {at: [0, 120], label: Niche, hide: true}
  P1: [56, 120]
  P2: [126, 120]
  P3: [188, 120]
  P4: [258, 120]
  # Crypt
  T1: [56, 170]
  T2: [126, 170]
  T3: {at: [188, 170], label: Spare coffin, hide: true}
  T4: [258, 170]
  # Abbot's Tomb
  HM: {at: [0, 170], label: The hammer, role: goal}

paths:
  # Guards see as far as a length of 2, so a 3 is a stretch of shadow. Any path takes one move.
  - [ST, Y1, 2]
  - [Y1, Y2, 3]
  - [Y2, EX, 1]
  - [C1, C2, 2]
  - [C2, C3, 3]
  - [C3, C4, 3]
  - [C4, C1, 3]
  - [C3, PU, 2]
  - [NI, P1, 2]
  - [P1, P2, 3]
  - [P2, P3, 3]
  - [P3, P4, 3]
  - [P4, T4, 3]
  - [T4, T3, 3]
  - [T3, T2, 2]
  - [T2, T1, 2]
  - [P1, T1, 3]
  - [P3, T3, 2]
  - [P2, T2, 2]
  - [PU, P4, 2]
  # Doors stop sight.
  - {from: Y1, to: C1, length: 2, kind: door}
  - {from: C2, to: VE, length: 2, kind: door}
  - {from: Y2, to: C4, length: 2, kind: door}
  - {from: VE, to: PU, length: 2, kind: door}
  # A lock stops only the player. The guards have keys of their own.
  - {from: Y2, to: P1, length: 2, locked: iron key}
  - {from: T1, to: HM, length: 2, locked: iron key}

patrols:
  blue: [C4, Y2, Y1, C1, C2, C3]  # the verger
  yellow: {beat: [P1, P2, P3, P4]}  # the gravedigger, up and down past the niche
  red: [P2, P3, P4, T4, T3, T2]  # the sexton

rooms:
  Churchyard: {nodes: [ST, Y1, Y2, EX], outdoor: true}
  Chapel: {nodes: [C1, C2, C3, C4, PU], ground: checks}
  Vestry: {nodes: [VE], ground: boards}
  Ossuary: {nodes: [NI, P1, P2, P3, P4], ground: earth}
  Crypt: {nodes: [T1, T2, T3, T4], ground: stone}
  Abbot's Tomb: {nodes: [HM], ground: marble}
