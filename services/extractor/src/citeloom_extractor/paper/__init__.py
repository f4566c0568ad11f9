"""What every extractor of a paper shares: its names, the text around its tables, and the types of its findings."""
