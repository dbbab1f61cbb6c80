# A small map to learn from. Change something, build it again, and look at the PDF.

title: The Corner Shop
version: "0.1"
intro: The night's takings are locked in the office. Get them, and be back in the street before anyone knows.

# The places where a piece can stand. A position is rough: [x, y] in any unit, with y downward.
# Leave it out (just `E:`) and boardgen finds one.
nodes:
  A: {at: [0, 1], label: Street, role: start}
  B: [1, 1]
  C: [1, 0]
  D: [2, 0]
  E: {at: [3, 0], label: Till, item: office key}
  F: [3, 1]
  G: [2, 1]
  H: [2, 2]
  J: [1, 2]
  K: {at: [3, 2], role: goal}

# From, to, length. Every path takes one move; the length is what guards have to see across.
paths:
  - [A, B, 2]
  - [B, C, 2]
  - [C, D, 1]
  - [D, E, 2]
  - [E, F, 2]
  - [F, G, 3]
  - [G, B, 3]
  - [G, H, 3]
  - [H, J, 1]
  - {from: F, to: K, length: 3, locked: office key}
  - {from: H, to: K, length: 3, locked: office key}
  - {from: J, to: A, length: 3, one_way: true}

# One guard for each colour. A list is a loop, in walking order; a beat goes there and back.
patrols:
  blue: [C, D, E, F, G, B]
  red: {beat: [G, H, J]}

rules:
  vision: 2      # how far a guard sees, in summed lengths
  countdown: 5   # rounds until an alert runs out
  lives: 2

# Rooms change no rule. `rooms: auto` proposes some, and a node in no room stands outside.
rooms:
  Shop: [B, C, D, E, F, G]
  Stores: [H, J]
  Office: [K]
theme: bank      # or manor, station, dungeon, clean, blueprint

# print: {paper: a4, card: poker, duplex: gutterfold}
