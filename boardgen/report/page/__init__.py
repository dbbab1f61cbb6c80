"""The report's page: its templates and scripts, and the types of the JSON that they read."""
