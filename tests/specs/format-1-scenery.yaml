format: 1
title: Far Side
nodes: {A: [0, 0], B: [1, 0], C: [1, 1], D: [0, 1], E: [2, 0], F: [3, 0], G: [3, 1]}
paths: [[A, B, 1], [B, C, 2], [C, D, 1], [D, A, 3], {from: B, to: E, kind: door}, [E, F, 2], [F, G, 2]]
patrols: {red: [A, B, C, D]}
rooms:
  Bridge: [A, B, C, D]
  Corridor: [E, F]
theme:
  base: station
  accent: navy
  setting: station
  wall: "#55606E"
  trim: gold
  wall_style: hull
  border: deco
  outside: stars
  indoors: [panels, metal]
  outdoors: gravel
  corridors: rubber
  runner: "#F4F4F0"
  grounds: {metal: "#E2E6DA", stars: black}
  pit: chasm
  furniture: [station, piano]
