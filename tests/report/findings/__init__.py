"""Checks that verify each sentence of a playtest report against the engine."""
