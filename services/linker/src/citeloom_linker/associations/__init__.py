"""Concepts that tag texts, and the edges between texts that are close in meaning."""
