"""The consolidator: communities, summaries, decay and schedules."""
