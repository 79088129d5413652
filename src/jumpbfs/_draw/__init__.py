"""Distance maps and routes as pictures."""
