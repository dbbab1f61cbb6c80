# A value and a suit in two corners, so that a hand can be fanned. The suit can be a sign, like ♥, or an {icon}.
card: poker
optional: [name, value, suit]
aliases: {value: [rank, number]}
boxes:
  - {at: [14mm, 8mm, -14mm, -8mm], fill: "{color}", tint: 90, stroke: "{color}", radius: 2mm}
  - {at: [3.4mm, 4mm, 13.4mm, 13mm], text: "{value}", font: title, size: 22pt, color: "{color}", align: center, valign: middle}
  - {at: [3.4mm, 13mm, 13.4mm, 21mm], text: "{suit}", size: 18pt, color: "{color}", align: center}
  - {at: [-13.4mm, -13mm, -3.4mm, -4mm], turn: 180, text: "{value}", font: title, size: 22pt, color: "{color}", align: center, valign: middle}
  - {at: [-13.4mm, -21mm, -3.4mm, -13mm], turn: 180, text: "{suit}", size: 18pt, color: "{color}", align: center}

  - {at: [15.5mm, 9mm, -15.5mm, 21mm], text: "{name}", font: title, size: 12pt, align: center, valign: middle}
  - {at: [15.5mm, 21mm, -15.5mm, 62%], unless: stat overflow, image: "{image}"}
  - {at: [15.5mm, 21mm, -15.5mm, 62%], unless: [image, stat overflow], text: "{suit|value}", size: 64pt, color: "{color}", align: center, valign: middle}
  - at: [15.5mm, 63%, -15.5mm, -9mm]
    unless: stat overflow
    text: |
      <b>{type}</b>
      <b>{trigger}</b>
      {text}
      {stats}
      <i>{ruling}</i>
      <i>{flavour}</i>
    size: 8pt
    align: center
    valign: middle

  # When the stats need more room, the picture shrinks and the large suit is left out.
  - {at: [15.5mm, 21mm, -15.5mm, 33mm], if: stat overflow, image: "{image}"}
  - at: [15.5mm, 34mm, -15.5mm, -9mm]
    if: stat overflow
    text: |
      <b>{type}</b>
      <b>{trigger}</b>
      {text}
      {stats}
      {stat overflow}
      <i>{ruling}</i>
      <i>{flavour}</i>
    size: 8pt
    align: center
    valign: middle
