# Every key of a campaign and of a designer's own pages. This file must always open as it is.
format: 1
title: Two Nights
missions: [format-1.yaml, format-1-mission.yaml]
rules: {play: arrows}
cover: {image: plan.png, title: over}
story: |
  # Dusk
  The first night was *quiet*.

  ![](plan.png "The plan")
credits: Made at a kitchen table.
chapters: {House rules: No peeking.}
contents: [story, rules, missions, pieces, record, credits, solutions]
rulebook: [House rules, game, round, arrows]
