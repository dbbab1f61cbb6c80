# Every key of rooms and floors. Later releases must read this file as it is.
format: 1
title: The Old Mill
nodes:
  A: {at: [0, 1], role: start}
  B: [1, 1]
  C: [1, 0]
  D: [2, 0]
  E: [2, 1]
  F: [1, 1]
  G: {at: [2, 1], role: goal}
  H: [0, 0]
paths:
  - {from: A, to: B, length: 3, kind: door}
  - [B, C, 3]
  - [C, D, 3]
  - [D, E, 3]
  - [E, B, 3]
  - {from: E, to: F, length: 3, kind: stairs}
  - [F, G, 1]
  - {from: C, to: H, length: 3, kind: stairs}
patrols:
  red: [C, D, E, B]
  blue: [H]
rooms:
  Lane: {nodes: [A], outdoor: true}
  Mill: [B, C, D, E]
  Store: {nodes: [F, G], ground: stone}
floors:
  Cellar: [Store]
  Loft: [H]
theme: manor
