"""Recording what episodes, and documents that are not papers, assert."""
