"""Methods, data sets, people and the other things that sources name."""
