# A back that is a picture, with any words on a plate.
card: poker
boxes:
  - {at: [0, 0, 100%, 100%], image: "{image}", fit: cover}
  - {at: [8mm, 68%, -8mm, -8mm], text: "{text}", fill: "#14161C", opacity: 78, radius: 2mm, padding: 2mm, font: title, size: 18pt}
