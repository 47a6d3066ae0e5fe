"""Killable worker processes, so that a hang or a crash costs one task and no more."""
