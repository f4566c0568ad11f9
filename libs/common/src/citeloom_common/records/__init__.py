"""Reads and writes of graph records that two or more services need.

What the library knows of papers and memory is here. The platform never imports it.
"""
