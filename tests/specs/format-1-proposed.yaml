format: 1
paths: [[A, B, 1], [B, C, 2], [C, D, 1], [D, A, 2], [C, E, 3], [E, F, 1]]
patrols: 2
automa:
  cards:
    - {name: Creak, trigger: A door opens, chance: 30%}
  queue: {from: Main, limit: 2}
