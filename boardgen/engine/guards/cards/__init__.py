"""Card mode, in which guards have a facing and move by the Patrol, Pursuit and Search decks."""
