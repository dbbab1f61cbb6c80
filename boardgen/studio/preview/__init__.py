"""Previews of the built kit, of a mission's proof, and of a game played in the browser."""
