"""Facts: from what has been asserted, what was true when."""
