# Every key of a mission's other set-ups. Later releases must read this file as it is.
format: 1
title: The Cloister
nodes: {S: {role: start}, A: , B: , C: , D: , E: , F: , G: {role: goal}}
paths: [[S, A, 3], [A, B, 3], [B, C, 3], [C, D, 3], [D, E, 3], [E, F, 3], [F, A, 3], [D, G, 3]]
patrols:
  red: {beat: [C, B, A]}
rules: {coins: 1}
mission:
  setups:
    easy: {lives: 3, coins: 2}
    hard: {guards: {red: [C, [B, C]]}}
