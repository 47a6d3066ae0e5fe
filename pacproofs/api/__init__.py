"""The functions of `pacproofs` for notebooks, scripts and tests."""
