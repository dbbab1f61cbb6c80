"""Three-way merge, which applies an undo or redo to a spec that was changed externally."""
