"""Renders drawings as PDF, SVG and PNG."""
