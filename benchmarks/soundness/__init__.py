"""Attempts to get a wrong theorem out of the kernel."""
