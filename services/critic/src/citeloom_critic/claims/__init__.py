"""Whether one paper's claims support, contradict or qualify another's."""
