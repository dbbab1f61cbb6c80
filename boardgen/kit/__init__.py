"""The print-and-play kit: the build pipeline, its pages and their imposition on paper."""
