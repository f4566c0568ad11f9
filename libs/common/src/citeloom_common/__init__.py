"""The platform that every service runs on: bus, graph, vectors, models, jobs, workers and settings.

`records` stands apart, on top of it.
"""
