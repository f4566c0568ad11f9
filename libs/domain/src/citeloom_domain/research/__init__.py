"""Methods, datasets, results and the papers that report them."""
