# Uses each key of format 1 for hexes, own decks and the automa. Never edit this file.
format: 1
hex:
  size: 1.5in
  orientation: flat
  arrows: true
  grid: |
    . . . # .
    . . . . .
    . ~ . . -
  walls: [[C3, D3]]
  doors: [[D2, E2]]
tiles: {count: 12}
nodes:
  A3: {role: start}
  E2: {role: goal, label: Safe}
  A1: {role: spawn}
  B3: {label: Moat}
patrols:
  red: [B1, C1, C2]
  blue: {beat: {via: [A2, D2]}}
icons: {plan: plan.png}
chapters: {Extra: "One **more** rule."}
tokens: {Key: 2}
decks:
  items:
    cards: [{Karte: Rope, qty: 2, text: "{plan} {red}", image: plan.png, type: Tool, cost: 1, note: x}]
    columns: {name: Karte}
    hide: [note]
automa:
  name: The Pack
  cards:
    - {name: Howl, timing: dusk}
    - {name: Pounce, trigger: A hero runs, ruling: Once.}
    - {name: Stalk, pile: Odd}
    - {name: Spare, pile: none}
  piles: {Clock: {timing: [dawn, dusk]}, Odd: {name: never}, Ambush: rest}
  queue: {from: Ambush, limit: 2}
  triggers: {from: Odd, draw: 2, when: [A door opens]}
  turn: [Play one Clock.]
  priorities: {Move: [The nearest hero]}
  tie_break: Roll.
  print_cards: true
