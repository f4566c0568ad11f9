"""Why a sentence cites a work."""
