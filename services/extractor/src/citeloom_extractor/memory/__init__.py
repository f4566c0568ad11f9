"""Recording the assertions of episodes, and of documents that are not papers."""
