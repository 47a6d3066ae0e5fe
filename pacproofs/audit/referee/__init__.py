"""Verdicts on the steps of a manuscript, whose context is read from prose and is partly unsure."""
