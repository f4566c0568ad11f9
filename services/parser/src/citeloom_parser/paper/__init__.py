"""The parts of a paper: its header, sections, references and citations."""
