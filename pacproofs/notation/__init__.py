"""Plain text, LaTeX and sympy to terms, and back. Nothing here simplifies, guesses or `eval`s."""
