"""The analyses that a scenario may list."""
