"""How associations and facts grow, fade and are archived."""
