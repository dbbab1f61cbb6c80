# The Stolen Hour, mission 4. New: cameras. One must be switched off, and the other must be timed.
title: The Savings Bank

mission:
  brief: >-
    The banker has heard that time is money, and has put the mainspring in his vault to earn interest. One
    camera stares at the vault key on his desk, and will go on staring until somebody pulls the fuse in the
    boiler room. Another sweeps round the banking hall like a second hand, and you know all about those.

rules: {play: arrows}

theme: bank

# The nodes stay where they are put, in millimetres, which keeps the walls square.
layout: exact
scale: 1mm
print: {board: 350mm x 246mm}

nodes:
  # Street
  ST: {at: [0, 166], label: Front steps, role: start}
  # Banking Hall
  H1: [116, 120]
  H2: [174, 120]
  H3: [174, 166]
  H4: [116, 166]
  H5: [58, 166]
  H6: [58, 120]
  # Cloakroom
  CL: {at: [0, 120], label: Coats, hide: true}
  # Boiler Room
  B1: [0, 60]
  B2: {at: [0, 0], item: fuse}
  # Corridor
  C1: [58, 60]
  C2: [116, 60]
  C3: [174, 60]
  # Office
  M1: [58, 0]
  M2: {at: [116, 0], item: vault key}
  M3: [174, 0]
  # Vault
  V1: [238, 60]
  V2: [238, 0]
  MS: {at: [290, 0], label: The mainspring, role: goal}
  V3: [290, 60]
  # Records
  R1: [238, 120]
  R2: [238, 166]
  # Alley
  A1: [290, 120]
  EX: {at: [290, 166], label: Tram stop, role: exit}

paths:
  # Guards see as far as a length of 2, so a 3 is a stretch of shadow. Any path takes one move.
  - [ST, H5, 2]
  - [H6, H1, 3]
  - [H1, H2, 2]
  - [H2, H3, 3]
  - [H3, H4, 3]
  - [H4, H5, 1]
  - [H5, H6, 3]
  - [B1, B2, 2]
  - [C1, C2, 2]
  - [C2, C3, 2]
  - [M1, M2, 2]
  - [M2, M3, 2]
  - [V1, V2, 3]
  - [V2, MS, 3]
  - [MS, V3, 3]
  - [V3, V1, 3]
  - [R1, R2, 3]
  - [A1, EX, 2]
  # Doors stop sight.
  - {from: H6, to: CL, length: 2, kind: door}
  - {from: CL, to: B1, length: 2, kind: door}
  - {from: B1, to: C1, length: 2, kind: door}
  - {from: C1, to: M1, length: 2, kind: door}
  - {from: C3, to: M3, length: 2, kind: door}
  - {from: H3, to: R2, length: 2, kind: door}
  - {from: R1, to: A1, length: 2, kind: door}
  - {from: H1, to: C2, length: 2, kind: door}
  - {from: H2, to: R1, length: 2, kind: door}
  - {from: R2, to: EX, length: 2, kind: door}
  - {from: H2, to: C3, length: 2, kind: door}
  - {from: H6, to: C1, length: 2, kind: door}
  # A lock stops only the player. The guards have keys of their own.
  - {from: C3, to: V1, length: 2, locked: vault key}

patrols:
  blue: [R1, H2, H3, R2]  # the clerk, still filing
  red: [M1, M2, M3, C3, C2, C1]  # the banker, who cannot sleep
  green: [MS, V3, V1, V2]  # the night porter

cameras:
  # A camera with one step never looks away, so the fuse is the only answer to it.
  desk: {watches: [[M2]], off_with: fuse}
  # Each list is one step. A node is safe only while it is left out of two steps in a row.
  tellers: {watches: [[H1], [H2], [H3], [H4], [H5], [H6]]}

rooms:
  Banking Hall: [H1, H2, H3, H4, H5, H6]
  Cloakroom: [CL]
  Boiler Room: [B1, B2]
  Corridor: [C1, C2, C3]
  Office: [M1, M2, M3]
  Vault: [V1, V2, MS, V3]
  Records: [R1, R2]
  Alley: {nodes: [A1, EX], outdoor: true}
