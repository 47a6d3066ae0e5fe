"""The proof search. It is not trusted: all that it finds is built by rules of the kernel."""
