format: 1
title: Stats
decks:
  loot:
    cards:
      - {name: Purse, Amount: 5, price: 2, Motto: Easy come.}
    columns: {flavour: Motto}
    stats: [Amount]
    template:
      aliases: {cost: [price]}
      boxes:
        - {at: [5mm, 5mm, -5mm, 15mm], text: "{name} {cost}"}
        - {at: [5mm, 20mm, -5mm, -20mm], text: "{flavour}\n{stat overflow}"}
        - {at: [5mm, -15mm, -5mm, -5mm], text: "{stats}"}
