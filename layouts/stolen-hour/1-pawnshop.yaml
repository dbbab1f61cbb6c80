# The Stolen Hour, mission 1. Only guards, loot and an exit: watch a loop, and slip in behind it.
title: The Pawnshop

mission:
  brief: >-
    The pawnbroker has the clock's two hands in his parlour, priced as a pair of toasting forks. He counts his
    stock all night while his nephew does the rounds, and neither has ever been known to change his route.
    Fall in behind them, not too close, and leave by the back gate with the hands under your coat.

rules: {play: arrows}

# A brick shop on a town street.
theme:
  base: manor
  outside: street
  border: line
  accent: "#6B3A1E"
  outdoors: [cobbles]
  furniture: [showcase, counter, chest, urns, globe, fossil, statue, armchairs, fireplace, rug, crates, barrels, well, planter]

# The nodes stay where they are put, in millimetres, which keeps the walls square.
layout: exact
scale: 1mm

nodes:
  # Curio Gallery
  S1: [0, 0]
  S2: [54, 0]
  S3: [104, 0]
  S4: [104, 46]
  S5: [54, 46]
  S6: [0, 46]
  # Parlour
  HA: {at: [168, 0], label: The hands, role: goal}
  # Store
  P1: [168, 46]
  # Yard
  Y1: [168, 102]
  Y2: [104, 102]
  EX: {at: [54, 102], label: Back gate, role: exit}
  ST: {at: [0, 102], label: Doorstep, role: start}

paths:
  # Guards see as far as a length of 2, so a 3 is a stretch of shadow. Any path takes one move.
  - [ST, S6, 2]
  - [S1, S2, 2]
  - [S2, S3, 2]
  - [S3, S4, 3]
  - [S4, S5, 3]
  - [S5, S6, 3]
  - [S6, S1, 2]
  - [S3, HA, 3]
  - [HA, P1, 3]
  - [S4, P1, 3]
  - [P1, Y1, 2]
  - [Y1, Y2, 3]
  - [Y2, S4, 3]
  - [Y2, EX, 2]

patrols:
  blue: [S2, S3, S4, S5, S6, S1]  # the pawnbroker, counting his stock
  red: [S3, S4, Y2, Y1, P1, HA]  # his nephew

rooms:
  Curio Gallery: {nodes: [S1, S2, S3, S4, S5, S6], ground: boards}
  Parlour: {nodes: [HA], ground: carpet}
  Store: {nodes: [P1], ground: stone}
  Yard: {nodes: [ST, Y1, Y2, EX], outdoor: true}
