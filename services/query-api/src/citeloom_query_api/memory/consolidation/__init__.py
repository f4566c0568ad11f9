"""What the consolidator has made of memory, and its cycles."""
