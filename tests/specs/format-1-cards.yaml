format: 1
font:
  title: {file: NotoSansHebrew.woff2, style: Regular}
  body: [NotoSansHebrew.woff2]
print: {dpi: 300}
decks:
  items:
    cards:
      - {name: Axe, cost: 2, Ink: navy, Reverse: Tools, Reach: 1}
      - {name: Rope, image: plan.png}
    columns: {back: Reverse, color: Ink}
    card: tarot
    landscape: true
    color: "#203A5C"
    back: {image: plan.png, bleed: 1mm, text: Items}
    template:
      card: poker
      optional: [rare]
      boxes:
        - {at: [0, 0, 50%, 100%], fill: "{color}", panel: {title: "{name}", type: "{type}", trigger: "{trigger}", text: "{text}", ruling: "{ruling}", stats: false}}
        - {at: [50%, 0, 100%, 50%], image: "{image}", fit: cover, bleed: 1mm, opacity: 80, turn: 180}
        - {at: [-14mm, 4mm, -4mm, 14mm], text: "{cost}", shape: circle, fill: "{color}", tint: 10, stroke: white, stroke_width: 0.5mm, size: 14pt, font: title}
        - {at: [55%, 55%, -4mm, -4mm], each: stat, text: "{label} {value}", color: black, bold: true, italic: true, align: left, valign: bottom, padding: 1mm, radius: 1mm, snug: true, fit: none, if: name, unless: rare}
  events:
    cards: [Storm]
    template: text-only
    back: {color: gold}
  omens:
    cards: [Comet]
    back: {template: split}
