"""Papers: those in the library, and the stubs that its references name."""
