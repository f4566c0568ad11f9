"""What every layer of the API shares. It imports none of them."""
