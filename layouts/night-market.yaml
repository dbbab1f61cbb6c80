# A map with no positions: boardgen draws it from the paths alone. Long names get a short code.
# It shows coins, noisy ground, a fast dog, a choice of goals and two exits.

title: The Night Market
version: "1.0"
intro: >
  The moneylender keeps the whole street's debts in three ledgers. Tonight there is a market.

mission:
  brief: >
    Any two of the ledgers will ruin him. Leave by the boat at the nets, or over the roof. The gravel in the garden and
    the yard is loud, and the dog on the quay is fast, though it sees little. A thrown coin turns any head.
  goals: 2

nodes:
  Ferry: {role: start}
  Counting House: {role: goal}
  Quay:
  Nets: {role: exit}
  Fish Hall:
  Ice House:
  Steps:
  Well:
  Noodles:
  Tea Room:
  Lanterns:
  Arch:
  Spices:
  Dyers:
  Silks: {role: goal}
  Tailor:
  Bell:
  Shrine:
  Pond:
  Garden: {noisy: true}
  Gate:
  Stables:
  Smithy:
  Kiln:
  Alley:
  Baths: {role: goal}
  Roof: {role: exit}
  Yard: {noisy: true}
  Pawnshop:
  Mint:

paths:
  - [Ferry, Quay, 3]
  - [Quay, Nets, 1]
  - [Nets, Fish Hall, 2]
  - [Fish Hall, Ice House, 1]
  - [Ice House, Steps, 2]
  - [Steps, Quay, 2]
  - [Steps, Well, 3]
  - [Well, Noodles, 1]
  - [Noodles, Tea Room, 2]
  - [Tea Room, Lanterns, 1]
  - [Lanterns, Arch, 2]
  - [Arch, Spices, 2]
  - [Spices, Well, 2]
  - [Ice House, Alley, 2]
  - [Alley, Noodles, 3]
  - [Alley, Baths, 2]
  - [Arch, Tailor, 2]
  - [Tailor, Silks, 3]
  - [Silks, Dyers, 2]
  - [Dyers, Kiln, 2]
  - [Kiln, Spices, 2]
  - [Kiln, Smithy, 2]
  - [Smithy, Stables, 2]
  - [Stables, Ferry, 4]
  - [Lanterns, Bell, 2]
  - [Bell, Shrine, 1]
  - [Shrine, Pond, 2]
  - [Pond, Garden, 1]
  - [Garden, Gate, 2]
  - [Gate, Arch, 3]
  - [Gate, Yard, 3]
  - [Yard, Mint, 1]
  - [Mint, Counting House, 2]
  - [Yard, Pawnshop, 3]
  - [Pawnshop, Tailor, 3]
  - [Shrine, Roof, 3]
  - {from: Roof, to: Baths, length: 4, one_way: true}

patrols:
  blue: {loop: [Ice House, Steps, Quay, Nets, Fish Hall], speed: 2, vision: 1}
  red: [Noodles, Tea Room, Lanterns, Arch, Spices, Well]
  yellow: [Kiln, Dyers, Silks, Tailor, Arch, Spices]
  green: {via: [Gate, Lanterns, Shrine]}
  purple: {beat: [Yard, Pawnshop, Tailor]}

theme: manor
rooms:
  Harbour: {nodes: [Ferry, Quay, Nets, Steps], outdoor: true, ground: boards}
  Fish market: {nodes: [Fish Hall, Ice House], ground: tiles}
  Bathhouse: {nodes: [Alley, Baths, Roof], ground: marble}
  Market square: {nodes: [Well, Noodles, Tea Room, Lanterns, Arch, Spices], outdoor: true, ground: paving}
  Cloth hall: {nodes: [Dyers, Silks, Tailor], ground: carpet}
  Forge: {nodes: [Kiln, Smithy, Stables], ground: stone}
  Temple garden: {nodes: [Bell, Shrine, Pond, Garden, Gate], outdoor: true, ground: gravel}
  Moneylender's: [Yard, Pawnshop, Mint, Counting House]

rules: {vision: 2, countdown: 6, lives: 3, coins: 2}
