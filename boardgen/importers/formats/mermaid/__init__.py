"""The reader for Mermaid flowcharts."""
