# The picture covers the card, and the words lie on a plate that it shows through.
card: poker
boxes:
  - {at: [0, 0, 100%, 100%], image: "{image}", fit: cover}
  - {at: [4mm, 42mm, -4mm, -4mm], fill: "#0B1233", opacity: 82, stroke: "#5FE6D2", stroke_width: 0.2mm, radius: 2.5mm}
  - {at: [6mm, 43mm, -6mm, 49.6mm], text: "{name}", font: title, size: 15pt, color: "#FFC24B", align: center, valign: middle}
  - {at: [7mm, 49.6mm, -7mm, -5mm], text: "{text}", size: 9pt, color: "#FFF4D6", align: center, valign: middle}
