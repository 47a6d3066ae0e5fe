"""Proved variants of a claim: guessed with the search for counterexamples, and then settled."""
