"""Settling the steps of documents in workers, and working out what rests on what."""
