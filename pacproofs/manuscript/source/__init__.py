"""From the files of a manuscript to its outline: environments, sentences and formulas."""
