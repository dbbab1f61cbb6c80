// Declares the attributes of an SVG element that a script creates.

type Attributes = Record<string, string | number>;
