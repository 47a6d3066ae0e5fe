"""Instance checks for the steps of the two papers that are not formulas.

Each check yields `Instance`s, and is quick enough for every audit. Whether one holds is decided in
fractions or certified by Arb. Many take the learner or the bound that they test as an optional
argument, so that another can be tried in its place.
"""
