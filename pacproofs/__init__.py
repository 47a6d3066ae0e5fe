"""A derivation checker for learning theory."""
