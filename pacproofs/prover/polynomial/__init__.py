"""Polynomial inequalities, by identities that write a term as a sum of evidently signed pieces.

Any method may find the identity. The kernel checks it by normal form.
"""
