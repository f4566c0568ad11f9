"""Reading Word, PowerPoint and HTML files through unstructured."""
