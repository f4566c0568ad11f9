"""What the critic asks a language model."""
