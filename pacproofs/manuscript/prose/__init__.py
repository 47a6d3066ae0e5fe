"""The grammar of mathematical English: what a sentence supposes, and what it claims."""
