"""Qt graphics that draw a result of the core."""
