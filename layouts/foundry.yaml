# A hex board, with a camera, hiding places, stairs and a way out of its own. Edit it, then run `boardgen build` on this file.
title: The Cold Foundry
version: "1.0"
intro: >
  The furnaces went out years ago, but somebody still pays four guards to walk the casting floor.

mission:
  brief: >
    Slip in by the loading dock, lift the ledger from the pay office, and leave by the coal chute. A camera
    sweeps the office, and its fuse is in the switch room. The gantry stairs will save you a long walk.

hex:
  size: 38mm             # flat to flat
  orientation: pointy    # or flat
  arrows: true           # false leaves only the game with cards, which has no proof
  # . floor   # wall   ~ pit   - no hex. Columns are A, B, ... and rows 1, 2, ...
  grid: |
    - . . . . # . . . -
     . . # . . . . # . .
    . . # . ~ ~ . . . .
     . . . ~ ~ . # . . -
    - . . . . . . . . .
     . . # . # . . . . .
    . . . . . . # . . .
     . . # . . . . # . -
  walls:                 # thin walls, each between two hexes
    - [I5, I6]
    - [J5, I6]
    - [H6, I6]
    - [H7, I7]
  doors:
    - [J5, J6]
    - [H6, I7]

nodes:
  A8: {role: start, label: Loading dock}
  I8: {role: goal, label: Pay office}
  H1: {role: exit, label: Coal chute}
  A2: {item: fuse, label: Switch room}
  G8: {hide: true, label: Stairwell}
  H6: {hide: true, label: Moulds}

paths:                   # only the pairs that are not plain floor
  - {from: A3, to: G8, kind: stairs}

cameras:
  pay office: {watches: [[I7, I8], [I8, J7]], off_with: fuse}

patrols:
  red: [G3, F4, F5, E5, D5, C4, D3, D2, E2, F2]    # a loop, hex by hex
  blue: {via: [H5, H4, I3, I2, I1, G1, G2, G3, F4, G5]}   # waypoints
  yellow: {beat: [B2, B3, B4, C5, D5, D6, E7, F7, F6, G5]}   # there and back
  green: {beat: [J7, J6, J5, I4, J3], vision: 4}   # the foreman has a lamp

rules: {vision: 2}
theme: dungeon
rooms: auto
