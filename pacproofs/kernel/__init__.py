"""The trusted core. It imports the standard library and python-flint only."""
