"""Graph drawing: initial positions, planarization and force-directed compaction."""
