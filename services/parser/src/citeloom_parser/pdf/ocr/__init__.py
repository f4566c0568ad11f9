"""Reading the pages that have no usable text, with tesseract."""
