# Every key of a mission. Later releases must read this file as it is.
format: 1
title: The Archive
nodes:
  A: {at: [0, 1], role: start}
  B: [1, 1]
  C: {at: [2, 1], noisy: true}
  D: [3, 1]
  E: {at: [1, 0], item: brass key, role: goal}
  F: {at: [2, 2], hide: true}
  G: {at: [3, 0], role: goal}
  H: {at: [1, 2], role: exit}
  J: [2, 0.5]
paths:
  - {from: A, to: B, length: 3, kind: door}
  - {from: B, to: C, length: 3, kind: open}
  - [C, D, 3]
  - [D, J, 3]
  - [J, B, 3]
  - {from: B, to: E, length: 3, kind: stairs}
  - [C, F, 1]
  - {from: D, to: G, length: 2, locked: brass key}
  - {from: B, to: H, length: 3, kind: vent}
  - {from: E, to: G, length: 3, kind: window}
patrols:
  red: {beat: [C, F], vision: 1, speed: 2}
cameras:
  stacks: {watches: [[G], [], [], [D, G]], off_with: brass key}
mission: {goals: [E, G], rounds: 70, brief: Take the deeds.}
rules: {coins: 2, hearing: 6, play: arrows}
rooms:
  Hall: [B, C, D]
  Lane: {nodes: [A], outdoor: true}
