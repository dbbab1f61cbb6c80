# The Stolen Hour, mission 2. New: a key, and the doors that it opens. The start is near the lock and far
# from the key, so the player crosses the house twice.
title: The Garden Party

mission:
  brief: >-
    The Mayoress has hung the pendulum in her orangery as a swing, and her garden party is in its ninth night
    because nobody can tell when it is time to go. The orangery is locked, and the brass key is on the kitchen
    dresser. You are not on the guest list, so keep a door between yourself and the butler.

rules: {play: arrows}

theme: manor

# The nodes stay where they are put, in millimetres, which keeps the walls square.
layout: exact
scale: 1mm
print: {board: 236mm x 245mm}

nodes:
  # Kitchen
  K1: [0, 48]
  K2: {at: [0, 0], label: Dresser, item: brass key}
  # Ballroom
  B1: [62, 0]
  B2: [110, 0]
  B3: [110, 48]
  B4: [62, 48]
  # Orangery
  O1: [178, 48]
  PE: {at: [178, 0], label: The pendulum, role: goal}
  # Terrace
  T1: [0, 114]
  T2: [62, 114]
  T3: [110, 114]
  T4: [178, 114]
  # Rose Garden
  G1: [0, 162]
  G2: [62, 162]
  ST: {at: [110, 162], label: Wicket, role: start}
  EX: {at: [178, 162], label: Stile, role: exit}

paths:
  # Guards see as far as a length of 2, so a 3 is a stretch of shadow. Any path takes one move.
  - [K1, K2, 3]
  - [B1, B2, 2]
  - [B2, B3, 2]
  - [B3, B4, 2]
  - [B4, B1, 3]
  - [O1, PE, 2]
  - [T1, T2, 2]
  - [T2, T3, 3]
  - [T3, T4, 3]
  - [ST, T3, 3]
  - [ST, G2, 2]
  - [G2, G1, 3]
  - [G1, T1, 2]
  - [G2, T2, 3]
  - [T4, EX, 2]
  # Doors stop sight.
  - {from: T1, to: K1, length: 2, kind: door}
  - {from: K2, to: B1, length: 2, kind: door}
  - {from: T2, to: B4, length: 2, kind: door}
  - {from: K1, to: B4, length: 2, kind: door}
  # A lock stops only the player. The guards have keys of their own.
  - {from: B3, to: O1, length: 2, locked: brass key}
  - {from: T4, to: O1, length: 2, locked: brass key}

patrols:
  blue: [K2, B1, B2, B3, B4, K1]  # the butler
  green: [G2, G1, T1, T2, T3, ST]  # the gardener

rooms:
  Kitchen: [K1, K2]
  Ballroom: [B1, B2, B3, B4]
  Orangery: [O1, PE]
  Terrace: {nodes: [T1, T2, T3, T4], outdoor: true, ground: gravel}
  Rose Garden: {nodes: [ST, G1, G2, EX], outdoor: true, ground: grass}
