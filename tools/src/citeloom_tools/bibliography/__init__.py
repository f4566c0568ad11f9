"""Reading what reference managers export: BibTeX, RIS and CSL-JSON."""
