"""What ties texts together: the concepts that tag them, and edges between those that are close."""
