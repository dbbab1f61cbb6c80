# Every key of spec format 1. Later releases must open this file unchanged.
format: 1
title: Every Key
author: The boardgen maintainers
version: "1.0"
license: MIT
intro: One of everything.
nodes:
  A: [40, 40]
  B: [140, 40]
  C: [140, 140]
  D: [40, 140]
  E: {at: [240, 40], label: Door, role: start, pin: true}
  F: {at: [240, 140], role: goal}
  G: {at: [340, 90], role: spawn}
paths:
  - [A, B, 1]
  - [B, C, 2]
  - [C, D, 1]
  - [D, A, 2]
  - [B, E]
  - [C, F, 2]
  - [F, G, 2]
  - {from: G, to: E, length: 3, one_way: true}
patrols:
  purple: [A, B, C, D]
  green: {loop: [D, C, B, A], guards: 2}
  red: {beat: [C, F, G]}
  blue: [E]
  night shift: {via: [A, C], color: "#0072B2", symbol: ring}
destinations:
  centre: {nodes: [B, C], color: black, symbol: square}
  exit: [E]
rules: {vision: 3, countdown: 4, lives: 3, metric: steps}
decks:
  patrol: {size: 20}
  pursuit: {size: 14, ranges: [0, 2], weights: {forward-twice: 2}}
  search: {size: 13}
print: {paper: a4, card: bridge, duplex: gutterfold, node: 20mm, board: 18in x 12in}
layout: exact
scale: 0.9mm
background: {image: plan.png, at: [0, 0], width: 400, fade: 50}
theme:
  base: clean
  paper: "#FFFDF5"
  grid: "#F0EBDD"
  frame: brown
  text: black
  outline: black
  path: grey
  node: silver
  panel: ivory
