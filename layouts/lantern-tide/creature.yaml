# Each box is [left, top, right, bottom]. A word in braces is that card's cell.
card: poker
boxes:
  - {at: [0, 0, 100%, 100%], fill: "{color}"}
  - {at: [0, 0, 100%, 47mm], image: "{image}", fit: cover}

  # The cost is left out where its cell is empty.
  - {at: [3.6mm, 3.6mm, 18mm, 11.6mm], if: cost, fill: "#0B1233", stroke: "#FFC24B", radius: 4mm}
  - {at: [4.4mm, 3.6mm, 17.2mm, 11.6mm], text: "{cost} {lantern}", font: title, size: 14pt, color: "#FFF4D6", align: center, valign: middle}

  - {at: [3.6mm, 48mm, -3.6mm, -7.5mm], fill: "#FFF4D6", radius: 2.5mm}
  - at: [6mm, 43mm, -6mm, 52.5mm]
    text: "{name}"
    font: title
    size: 15pt
    color: "#FFF4D6"
    fill: "#0B1233"
    stroke: "#FFC24B"
    radius: 4.75mm
    padding: 1.2mm
  - {at: [6mm, 54mm, -6mm, -17mm], text: "{text}", if: flavour, size: 9.5pt, align: center, valign: middle}
  - {at: [6mm, 54mm, -6mm, -11mm], text: "{text}", unless: flavour, size: 9.5pt, align: center, valign: middle}
  - {at: [6mm, -17mm, -6mm, -12mm], text: "{flavour}", italic: true, size: 7pt, color: "{color}", align: center, valign: middle}

  - {at: [6mm, -11.2mm, 29mm, -3.6mm], text: "{type}", font: title, size: 11pt, fill: "{color}", stroke: "#FFF4D6", radius: 3.8mm}
  - {at: [-21mm, -11.2mm, -6mm, -3.6mm], text: "{worth} {pearl}", font: title, size: 14pt, color: "#FFF4D6", fill: "#0B1233", stroke: "#FFC24B", radius: 3.8mm, padding: 0.5mm}
