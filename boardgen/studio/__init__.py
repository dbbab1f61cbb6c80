"""The studio: a browser application for drawing, proving and playing one spec."""
