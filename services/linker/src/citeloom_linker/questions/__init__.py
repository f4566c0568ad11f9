"""What the linker asks a language model."""
