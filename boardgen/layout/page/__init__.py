"""Layout of the heading (title and byline), the legend, the board's margins and the page-sized tiles."""
