"""Adapters that put a claim to each peer as a skilled user would."""
