"""Who wrote a paper, and where and when it appeared."""
