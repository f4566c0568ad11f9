"""Reads and writes of graph records that two or more services need.

This is the only part of the library that knows of papers and memory. The platform never imports it.
"""
