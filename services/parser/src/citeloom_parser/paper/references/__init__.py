"""The reference list: where it is, its entries, and their fields."""
