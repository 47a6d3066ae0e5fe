"""The search for counterexamples: untrusted, since the kernel confirms whatever it proposes."""
