# Uses each key of format 1 for margins, bleed and ink. Never edit this file.
format: 1
decks: {items: [Rope]}
print: {paper: a5, margin: 5mm, gap: 1, bleed: 0.125in, back_offset: [-1.5, 0.5mm], low_ink: true}
