"""What a paper reports, proposes and uses."""
