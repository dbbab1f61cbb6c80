# The picture covers the card, and the words lie on it.
card: poker
optional: [cost]
boxes:
  - {at: [0, 0, 100%, 100%], fill: "{color}"}
  - {at: [0, 0, 100%, 100%], image: "{image}", fit: cover}

  # The name, which leaves room for a cost if the card has one.
  - {at: [9mm, 4mm, -4mm, 14mm], if: [name, cost], fill: "#14161C", opacity: 78, radius: 2mm}
  - {at: [4mm, 4mm, -4mm, 14mm], if: name, unless: cost, fill: "#14161C", opacity: 78, radius: 2mm}
  - {at: [16mm, 4.8mm, -6mm, 13.2mm], if: cost, text: "{name}", font: title, size: 13pt, align: center, valign: middle}
  - {at: [6mm, 4.8mm, -6mm, 13.2mm], unless: cost, text: "{name}", font: title, size: 13pt, align: center, valign: middle}
  - at: [3.4mm, 3.4mm, 14.6mm, 14.6mm]
    text: "{cost}"
    shape: circle
    fill: "{color}"
    stroke: white
    stroke_width: 0.5mm
    font: title
    size: 15pt

  - at: [4mm, 40%, -4mm, -4mm]
    valign: bottom
    snug: true
    text: |
      <b>{type}</b>
      <b>{trigger}</b>
      {text}
      {stats}
      {stat overflow}
      <i>{ruling}</i>
      <i>{flavour}</i>
    fill: "#14161C"
    opacity: 78
    radius: 2mm
    padding: 2mm
