"""Design tools: lint warnings, balance advice, patrol proposals and the mission generator."""
