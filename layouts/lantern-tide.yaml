# An illustrated card game, made from two spreadsheets, SVG art, an OTF font and two templates.
title: Lantern Tide
version: "1.0"
license: MIT
intro: >-
  At night, fishers dive for curious creatures to sell to the harbour's collectors. Two to four players
  compete to be the richest by dawn.

font:
  title: lantern-tide/fonts/LobsterTwo-Bold.otf

# A card's text shows one of these wherever it has the name in braces.
icons:
  lantern: lantern-tide/icons/lantern.svg
  pearl: lantern-tide/icons/pearl.svg
  shell: lantern-tide/icons/shell.svg
  net: lantern-tide/icons/net.svg
  wave: lantern-tide/icons/wave.svg

decks:
  creatures:
    cards: lantern-tide/creatures.csv
    columns: {type: kind, color: ink}
    template: lantern-tide/creature.yaml
    back: lantern-tide/art/back-creatures.svg
  tides:
    cards: lantern-tide/tides.csv
    landscape: true
    template: lantern-tide/tide.yaml
    back: lantern-tide/art/back-tides.svg

print: {bleed: 2mm}   # the art runs to the edge, so a crooked cut must not show

tokens: {Lantern: 24, Pearl: 20, Shell: 20}

chapters:
  Set-up: |
    1. Shuffle each deck. Deal four creatures face up. They are the **sea**.
    2. Everyone takes 3 {lantern} lanterns. The youngest player starts.

    A creature shows its family under its picture. Its cost in lanterns is at the top left, and its worth in
    {pearl} pearls is at the bottom right. A {shell} shell counts as 5 pearls.
  A round: |
    Turn over a {wave} tide card, which lasts for this round. Play clockwise until everyone has had two
    turns. The next round starts one seat further left.
  Your turn: |
    Choose one action.
    - **Rest.** Take 3 {lantern}.
    - **Dive.** Pay the cost of a creature in the sea, and put it face up in front of you. That is your {net}
      net, and it has three spaces. A creature with no cost is free. Then refill the sea, and shuffle the
      discards if the deck is empty.
    - **Sell.** Discard one or more creatures of one family from your net. Take their total worth in {pearl},
      and 2 more for each creature after the first.

    A creature's Dive or Sell text happens when you dive for it or sell it. Cards overrule these rules. If a
    player has less than you may take from them, take all that they have.
  The end: |
    After six rounds, the player with the most {pearl} wins. Unsold creatures score nothing. In a tie, the
    player with more {lantern} wins, and if those are equal too, the win is shared.
