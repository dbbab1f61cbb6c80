# A cost in the corner, a picture, the text, and a row of the other columns as stats.
card: poker
optional: [cost]
boxes:
  - {at: [0, 0, 100%, 100%], fill: "{color}"}
  - {at: [3.5mm, 3.5mm, -3.5mm, -3.5mm], fill: "#FFFDF7", radius: 2.5mm}
  - {at: [5mm, 15mm, -5mm, 53%], if: image, fill: "{color}", tint: 85, radius: 1.5mm}
  - {at: [5mm, 15mm, -5mm, 53%], image: "{image}", fit: cover, radius: 1.5mm}

  - {at: [16.5mm, 4.5mm, -5.5mm, 14.5mm], if: cost, text: "{name}", font: title, size: 13pt, valign: middle}
  - {at: [6mm, 4.5mm, -6mm, 14.5mm], unless: cost, text: "{name}", font: title, size: 13pt, valign: middle}
  - at: [5mm, 4.8mm, 15mm, 16.4mm]
    text: "{cost}"
    shape: hexagon
    fill: "{color}"
    stroke: "#FFFDF7"
    stroke_width: 0.6mm
    font: title
    size: 15pt

  # With no picture, the type moves up and the text has its room.
  - {at: [13mm, 49.6%, -13mm, 56.4%], if: image, text: "{type}", fill: "{color}", radius: 5mm, padding: 0.3mm, size: 8pt, bold: true}
  - {at: [13mm, 17mm, -13mm, 23mm], unless: image, text: "{type}", fill: "{color}", radius: 5mm, padding: 0.3mm, size: 8pt, bold: true}
  - at: [6mm, 57%, -6mm, -15.5mm]
    if: [image, stats]
    text: |
      <b>{trigger}</b>
      {text}
      {stat overflow}
      <i>{ruling}</i>
      <i>{flavour}</i>
    align: center
    valign: middle
  - at: [6mm, 57%, -6mm, -5mm]
    if: image
    unless: stats
    text: |
      <b>{trigger}</b>
      {text}
      {stat overflow}
      <i>{ruling}</i>
      <i>{flavour}</i>
    align: center
    valign: middle
  - at: [6mm, 24mm, -6mm, -15.5mm]
    unless: image
    size: 11pt
    text: |
      <b>{trigger}</b>
      {text}
      {stat overflow}
      <i>{ruling}</i>
      <i>{flavour}</i>
    align: center
    valign: middle

  - {at: [5mm, -15mm, -5mm, -5mm], each: stat, fill: "{color}", tint: 85, radius: 1.5mm}
  - {at: [5mm, -14.8mm, -5mm, -8.8mm], each: stat, text: "{value}", font: title, size: 13pt, align: center, valign: middle}
  - {at: [5mm, -9.2mm, -5mm, -5.3mm], each: stat, text: "{label}", size: 6.5pt, align: center, valign: middle}
