# A campaign: five missions that share one rulebook and one set of pieces.
title: The Stolen Hour
version: "1.0"
intro: >-
  The town clock has stopped at five, and the sun cannot rise until somebody steals back its five missing pieces.

# Each is an ordinary spec, which also builds on its own.
missions:
  - stolen-hour/1-pawnshop.yaml
  - stolen-hour/2-garden-party.yaml
  - stolen-hour/3-catacombs.yaml
  - stolen-hour/4-savings-bank.yaml
  - stolen-hour/5-observatory.yaml

rules: {play: arrows}  # for every mission
theme: {base: manor, accent: "#27356B"}

cover: {image: stolen-hour/cover.svg, title: over}
story: stolen-hour/story.md
credits: stolen-hour/credits.md
contents: [story, rules, missions, stolen-hour/ending.md, record, pieces, credits, solutions]

# The kit is in English. For the German edition, build it with --language de.
wording: {de: stolen-hour/de.po}
