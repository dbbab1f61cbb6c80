# Right: the last column is the flavour (italic).
decks:
  a: {cards: flavor-text.csv, template: text-only}
print: {duplex: none}
