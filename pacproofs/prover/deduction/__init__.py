"""The proof search for opaque claims. It reduces them, by kernel rules, to goals about numbers."""
