"""Lists and draws the components that a planned kit needs: boards, decks, pieces and tokens."""
