"""The lexer, parser and reader for Graphviz DOT files."""
