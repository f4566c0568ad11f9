"""The critic's part of the graph: relations between claims, and conflicts with numbers."""
