"""The edit operations that the browser can request, each a small patch to the spec's text."""
