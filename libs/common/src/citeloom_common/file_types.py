"""The kinds of file that the parser reads, by their usual extensions."""

READABLE_EXTENSIONS = (".pdf", ".txt", ".text", ".md", ".markdown")
