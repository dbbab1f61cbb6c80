"""The rules text, reference cards and play mat of an automa (a card-driven opponent)."""
