# Uses each key of format 1 that changes a kit's words. Never edit this file.
format: 1
title: The Last Pharmacy
language: en
wording: {en: format-1-wording.po}
words:
  guard: {one: undead wolf, many: undead wolves, article: an}
  player: survivor
  loot: medicine
nodes:
  A: {at: [0, 0], role: start}
  B: [100, 0]
  C: [200, 0]
  D: [200, 100]
  E: [100, 100]
  F: {at: [300, 100], role: goal}
paths: [[A, B, 3], [B, C, 2], [C, D, 1], [D, E, 2], [E, B, 2], [D, F, 3]]
patrols:
  green: [C, D, E, B]
