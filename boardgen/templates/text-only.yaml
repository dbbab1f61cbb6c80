# Large words on bare paper, for prompts, questions and events. It uses little ink.
card: poker
boxes:
  - {at: [4mm, 4mm, -4mm, -4mm], stroke: "{color}", stroke_width: 0.7mm, radius: 3mm}
  - {at: [5.3mm, 5.3mm, -5.3mm, -5.3mm], stroke: "{color}", stroke_width: 0.2mm, radius: 1.9mm}
  - {at: [8mm, 6.5mm, -8mm, 11mm], text: "{type}", size: 8pt, bold: true, align: center, valign: middle}

  # With no text, the name has the whole card.
  - {at: [8mm, 12mm, -8mm, -14mm], unless: [text|trigger|ruling|flavour, stat overflow], text: "{name}", font: title, size: 20pt, align: center, valign: middle}
  - {at: [8mm, 11mm, -8mm, 24mm], if: stat overflow, unless: text|trigger|ruling|flavour, text: "{name}", font: title, size: 16pt, align: center, valign: middle}
  - {at: [8mm, 11mm, -8mm, 24mm], if: text|trigger|ruling|flavour, text: "{name}", font: title, size: 16pt, align: center, valign: middle}
  - {at: [30%, 25.35mm, 70%, 25.65mm], if: text|trigger|ruling|flavour, fill: "{color}"}
  - {at: [48%, 24.3mm, 52%, 26.7mm], if: text|trigger|ruling|flavour, fill: "{color}", shape: diamond}
  - at: [8mm, 28mm, -8mm, -18mm]
    text: |
      <b>{trigger}</b>
      {text}
      {stat overflow}
      <i>{ruling}</i>
      <i>{flavour}</i>
    size: 12pt
    align: center
    valign: middle

  - {at: [8mm, -18mm, -8mm, -10mm], text: "{stats}", size: 8pt, align: center, valign: bottom}
  - {at: [8mm, -10mm, -8mm, -6mm], text: "{deck} · {id}", size: 6pt, color: "#5A616D", align: center, valign: middle}
