"""Draws icons, figures, card backs and the night scene of each setting (manor, bank and so on)."""
