# Uses each key of format 1 for a horde. Never edit this file.
format: 1
title: Horde
nodes:
  A: {at: [0, 0], role: spawn}
  B: [100, 0]
  C: [200, 0]
  D: {at: [300, 0], role: goal}
  E: [100, 100]
  F: {at: [200, 100], role: spawn}
paths: [[A, B, 1], [B, C, 1], [C, D, 1], [B, E, 1], [C, F, 1]]
rooms:
  Square: {nodes: [B, C], outdoor: true}
  Farm: {nodes: [D, F], outdoor: true}
  Barn: [E]
automa:
  cards: [Lurch, Groan]
  piles: {Shamble: {name: Lurch}, Noise: rest}
  hunger: {range: 2, targets: [The nearest hero, The slowest hero], unlimited: [Square, Barn]}
  centre: Square
  move: true
  move_pile: Shamble
  spawn: [empty, fewer, hunger, objective, centre, die]
  items: [A weapon, A lamp]
  extra_draws: Noise
  unplayable: shuffle
  discards: shared
  overriding_rule: Do what the heroes would like least.
  arbiter: 3 * items - 2 * wounds
