"""The rulebook text of the guards in each play mode."""
