"""Reading plain text and Markdown, and assembling any document that has no page layout."""
