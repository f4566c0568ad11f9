"""For programs that import these from here. The API needs them too, so they live in the common library."""

from citeloom_domain.resolution.merge_candidates import ASKED_TYPES, Name, near_misses

__all__ = ["ASKED_TYPES", "Name", "near_misses"]
