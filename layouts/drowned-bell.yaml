# A horde that plays itself, on a map. Edit it, then run `boardgen build` on this file.
title: The Drowned Bell
intro: >
  Once a year the sea gives back everyone it took, and they walk up the town to silence the bells that
  called them out. Two lamplighters have drawn the night watch. Keep the bells whole for eight tides.
  For one or two players, in about forty minutes. You need one six-sided die.

nodes:
  A: {at: [0, 0], label: Slipway, role: spawn}
  B: [100, 0]
  C: [200, 0]
  D: [300, 0]
  E: {at: [400, 0], label: Crypt, role: spawn}
  F: {at: [500, 0], label: Old Graves, role: spawn}
  G: [0, 90]
  H: [100, 90]
  I: [200, 90]
  J: [300, 90]
  K: [400, 90]
  L: [500, 90]
  M: {at: [0, 180], label: Fog Bell, role: goal}
  N: [100, 180]
  O: [200, 180]
  P: {at: [300, 180], role: start}
  Q: {at: [400, 180], label: Great Bell, role: goal}
  R: [0, 270]
  S: {at: [100, 270], label: Breakwater, role: spawn}
  T: [200, 270]
  U: [300, 270]
  V: [400, 270]
  W: {at: [500, 270], label: Sluice, role: spawn}

paths:             # a length slows only the heroes, since monsters count steps
  - [A, B, 1]
  - [B, C, 1]
  - [D, E, 1]
  - [A, G, 1]
  - [C, I, 1]
  - [D, J, 1]
  - [F, L, 2]
  - [G, H, 1]
  - [H, I, 1]
  - [I, J, 1]
  - [J, K, 1]
  - [K, L, 1]
  - [G, M, 1]
  - [I, O, 1]
  - [J, P, 1]
  - [K, Q, 1]
  - [M, N, 1]
  - [N, O, 1]
  - [P, Q, 1]
  - [M, R, 1]
  - [O, T, 1]
  - [P, U, 1]
  - [R, S, 2]
  - [S, T, 2]
  - [T, U, 2]
  - [U, V, 1]
  - [V, W, 2]

theme: {base: dungeon, outside: lawn}
rooms:             # each room is an area, and each indoor room is a building
  Waterfront: {nodes: [A, G, M, R, S], outdoor: true, ground: boards}
  Market: {nodes: [H, I, J, O], outdoor: true, ground: cobbles}
  Churchyard: {nodes: [F, K, L, Q], outdoor: true, ground: grass}
  Saltings: {nodes: [T, U, V, W], outdoor: true, ground: gravel}
  Net Lofts: {nodes: [B, C], ground: boards}
  Chapel: {nodes: [D, E], ground: stone}
  Inn: [N]
  Lamp House: [P]

rules: {metric: steps}   # the arrows count steps too

destinations:      # every node of the central zone is blue, and arrows lead there
  centre: {nodes: [H, I, J, O], color: blue}

icons:             # {wound} and {crack} in any card's text
  wound: drowned-bell/wound.png
  crack: drowned-bell/crack.png

automa:
  name: The Drowned
  cards: drowned-bell/horde.csv
  hide: [timing, chance]   # one sorts the cards and one is for `boardgen playtest`; neither is printed
  piles:           # the first match takes a card
    Tide: {timing: tide}
    Portent: {timing: portent}
    Surge: {timing: surge}
    Grapple: {text: "Grapple:"}
    Lurker: rest
  queue: {from: Lurker, limit: 3}
  turn:
    - Play one **Portent**, and add one **Lurker** to the queue.
    - Play one **Surge**.
    - Each monster takes one step, by the Hunger and Move lists.
    - Play one **Grapple** for each node that now holds both sides, in the order of the letters.
    - Each monster on a bell with no hero on it adds a {crack} crack, and leaves the board.
    - Play one **Tide**, and trim the queue.
  hunger:
    range: 1
    unlimited: [Market]
    targets:
      - The nearest hero.
      - The hero with the most {wound} wounds.
      - The hero with the least Gear.
  centre: [Market]
  move: [objective, doorway, hero, centre]
  move_pile: Surge
  spawn: [empty, fewer, hunger, objective, centre, die]
  items:
    - A Boathook.
    - Gear that heals.
    - Gear marked “Keep”.
    - A Bag of Salt.
  extra_draws: Lurker
  unplayable: replace
  discards: shared
  overriding_rule: true
  arbiter: 2 × your Gear cards − your wounds

decks:
  gear:
    cards:
      - {name: Boathook, count: 2, type: Keep, text: Add **1** to your Strike rolls. A second one adds nothing.}
      - {name: Storm Lantern, count: 2, type: Keep, text: Your Walk covers **1** more length. A second one adds nothing.}
      - {name: Bag of Salt, count: 3, type: Use once, action: free, text: Remove one monster from your node or a neighbouring one.}
      - {name: Hot Grog, count: 2, type: Use once, action: one, text: "Heal {wound}{wound} from a hero on your node."}
      - {name: Signal Flare, type: Use once, action: free, text: Discard every card in the queue.}

print: {node: 26mm}   # room for a stack of tokens and a hero

tokens: {Hero one: 1, Hero two: 1, Drowned: 20, Wound: 10, Crack: 4}

chapters:
  The night watch: |
    You play two heroes, alone or with a friend. The Drowned are the monsters, and the two bells marked GOAL are
    their objectives. You **win** when the Drowned end their eighth turn, which empties the Tide pile. You **lose** at
    once if the bells have four {crack} cracks between them, or if either hero has five {wound} wounds.

    Put both heroes on START, in the Lamp House. Shuffle the Gear, and deal one card face up to each hero. Set up the
    mat as told below, and spawn **3** monsters by the Spawn list. In each round, hero one acts, then hero two, and
    then the Drowned.
  A hero's turn: |
    Take up to two actions, alike or different.
    - **Walk** along paths whose lengths add up to 2 or less. Stop when you enter a node with a monster. Walking off a node with a monster costs a {wound} wound.
    - **Strike.** Roll the die. On 3 or more, remove one monster from your node.
    - **Search**, once a turn, in a building with no monster in it. Draw a Gear card, if any are left. If you then hold three, discard one.
    - **Mend**, on a bell with no monster on it. This takes both actions, and removes any one {crack} crack.
    - **Use** a Gear card marked “action one”. One marked “action free” costs nothing, but works only on your own turn.

    Gear that is used up, lost or discarded leaves the game.
  Reading the cards: |
    - Any number of pieces can share a node. Two nodes are neighbours if a path joins them.
    - If the monster tokens run out, add no more. The card still counts as played.
    - A step that a card gives a monster is an extra one, and follows the Hunger and Move lists. If they say to stay, the card still counts as played.
    - A Grapple is for one hero on its node: the one whom the Hunger list would choose.
