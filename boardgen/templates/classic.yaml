# A framed card whose picture gives way to its text. A deck that names no template has this one.
boxes:
  - at: [0, 0, 100%, 100%]
    fill: "{color}"
    image: "{image}"
    panel:
      title: "{name}"
      type: "{type}"
      trigger: "{trigger}"
      text: |
        {text}
        <i>{flavour}</i>
      ruling: "{ruling}"
      stats: true
