"""Searches over game states: unseen wins, proofs that none exists, and solution metrics."""
