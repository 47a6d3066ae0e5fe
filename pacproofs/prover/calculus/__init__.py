"""Guesses at the functions with which sums and integrals are compared. The kernel checks them."""
