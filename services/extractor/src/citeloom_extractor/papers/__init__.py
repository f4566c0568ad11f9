"""A paper's header, references and citations as evidence."""
