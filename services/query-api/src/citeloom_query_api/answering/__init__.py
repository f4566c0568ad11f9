"""Ask, chat and research sessions."""
