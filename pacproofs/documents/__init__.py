"""Derivations as their authors write them, and the model that they become."""
