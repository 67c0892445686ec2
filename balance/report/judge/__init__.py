"""Decides what the figures mean, and says it in sentences. Nothing here knows of tables, charts or pages."""
