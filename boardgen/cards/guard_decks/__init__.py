"""Generation of the Patrol, Pursuit and Search decks, which move the guards in card mode."""
