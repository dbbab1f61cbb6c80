# A picture at the left and words at the right, for landscape cards.
card: poker
landscape: true
optional: [cost]
boxes:
  - {at: [0, 0, 100%, 100%], fill: "{color}", tint: 92}
  - {at: [0, 0, 42%, 100%], fill: "{color}", tint: 55}
  - {at: [0, 0, 42%, 100%], image: "{image}", fit: cover}
  - {at: [42%, 0, 100%, 15mm], fill: "{color}"}
  - {at: [44.5%, 3.5mm, -4mm, 14.5mm], text: "{name}", font: title, size: 13pt, align: center, valign: middle}
  - at: [3.6mm, 3.6mm, 13.6mm, 13.6mm]
    text: "{cost}"
    shape: circle
    fill: "{color}"
    stroke: white
    stroke_width: 0.5mm
    font: title
    size: 14pt

  - {at: [45.5%, 16mm, -4mm, 21mm], text: "{type}", size: 8pt, bold: true, align: center, valign: middle}
  - at: [45.5%, 21mm, -4mm, -14mm]
    text: |
      <b>{trigger}</b>
      {text}
      {stat overflow}
      <i>{ruling}</i>
      <i>{flavour}</i>
    size: 10pt
    align: center
    valign: middle
  - {at: [45.5%, -13.5mm, -4mm, -4mm], text: "{stats}", fill: "{color}", tint: 75, radius: 1.5mm, padding: 0.7mm, size: 8pt, valign: bottom, snug: true}
