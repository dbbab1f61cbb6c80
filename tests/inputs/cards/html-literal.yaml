# Right: "Salt & pepper, once" with once underlined.
decks:
  a: {cards: [{name: Tags, text: "Salt &amp; pepper, <u>once</u>"}]}
print: {duplex: none}
