"""Drawing primitives, colors, images, the low-ink filter, and the PDF, SVG and PNG backends."""
