"""Draws a board's decoration: ground textures, walls, furniture and frame. None affects the rules."""
