# A back of one colour, with a picture, words, or both.
card: poker
boxes:
  - {at: [0, 0, 100%, 100%], fill: "{color}"}
  - {at: [5mm, 5mm, -5mm, -5mm], fill: white, opacity: 55, radius: 3mm}
  - {at: [5.5mm, 5.5mm, -5.5mm, -5.5mm], fill: "{color}", radius: 2.5mm}
  - {at: [8mm, 8mm, -8mm, -8mm], unless: text, image: "{image}"}
  - {at: [8mm, 8mm, -8mm, -8mm], unless: image, text: "{text}", align: center, valign: middle, font: title, size: 22pt}
  - {at: [8mm, 9mm, -8mm, 66%], if: text, image: "{image}"}
  - {at: [8mm, 67%, -8mm, -8mm], if: image, text: "{text}", align: center, valign: middle, font: title, size: 18pt}
