"""The declarations of the spec's keys and value types, the typed reader and the JSON Schema."""
