"""Claims with known answers, a race against other tools, and timings."""
