# A small rival in the trigger form, with no map. Edit it, then run `boardgen build` on this file.
title: The Magpie's Auction
intro: >
  Eight lots, twenty coins, and one rival who wants whatever shines. For one player, in ten minutes.
  You need a pencil to keep track of your coins.

automa:
  name: The Magpie
  cards:
    - {name: Idle Glance, count: 2, kind: bid, text: The Magpie bids **1**.}
    - {name: Tilted Head, count: 3, kind: bid, text: "The Magpie bids **2**, or **4** for a _Shiny_ lot."}
    - {name: Ruffled Feathers, count: 2, kind: bid, text: The Magpie bids the worth at the foot of the lot.}
    - {name: Must Have It, kind: bid, text: The Magpie bids **6**.}
    - {name: Spite, trigger: You win a lot, text: Pay **1** more coin if you can.}
    - {name: Light Claws, trigger: You win a Shiny lot, text: The Magpie steals one of your lots. Pick it by the Steal list.}
    - {name: Sulk, trigger: You win a lot, text: "In the next round, the Magpie bids **2** less, down to nothing."}
    - {name: Gloat, count: 2, trigger: You bid nothing, text: "In the next round, the Magpie bids **1** more."}
  hide: [kind]
  piles:
    Bid: {kind: bid}
    Trick: rest
  triggers: {from: Trick, draw: 2, when: [You win a lot, You bid nothing]}
  turn:
    - Wait until you have named your bid.
    - Turn over one **Bid** card.
    - The Magpie takes the lot if it bids as much as you, or more.
  priorities:
    Steal: [A _Shiny_ lot, The lowest worth, The one won earliest]
  tie_break: Whatever is left goes the Magpie's way.

decks:
  lots:
    cards:
      - {name: Bent Spoon, count: 2, type: Shiny, worth: 1, text: _It has stirred better days._}
      - {name: Brass Sextant, type: Shiny, worth: 4, text: _Never wrong by more than a sea._}
      - {name: Opal Hatpin, type: Shiny, worth: 5, text: _Also good for opening letters._}
      - {name: Stuffed Pike, count: 2, type: Dull, worth: 2, text: Worth **3** each to whoever owns both.}
      - {name: Tide Tables, type: Dull, worth: 3, text: _From Łódź. The coast is a long walk._}
      - {name: Dusty Portrait, type: Dull, worth: 6, text: _Somebody important is under there._}

chapters:
  The auction: |
    Shuffle the Lots, and note down 20 coins. In each of eight rounds, turn over a lot and name your bid,
    from nothing up to all your coins. Then the Magpie takes its turn; it never runs out of coins. If you bid more, pay and take the lot.

    You **win** if your lots are worth more than the Magpie's at the end.
