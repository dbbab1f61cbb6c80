"""Readers for CSV, TSV and spreadsheet files."""
