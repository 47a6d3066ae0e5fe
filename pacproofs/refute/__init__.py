"""The search for points: untrusted, since the kernel confirms whatever it proposes."""
