"""Rewrites the local stores after an erasure, so that their files hold none of the erased text."""
