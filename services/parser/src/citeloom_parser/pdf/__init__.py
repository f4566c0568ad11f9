"""Reading PDFs: from glyphs to words, rows, blocks and text in reading order."""
