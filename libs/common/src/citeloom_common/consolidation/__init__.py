"""What the consolidator shares with the stages that feed it, and with the API that shows its work."""
