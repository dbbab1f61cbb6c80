"""The rulebook's text, worked examples and narration, and a campaign's per-mission lessons."""
