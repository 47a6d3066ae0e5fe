"""Algebraic inequalities in several variables, reduced to forms with positive coefficients.

The goal is made homogeneous, its domain is cut into cones on which the variables are in order,
and on each cone the radicals give way to rational bounds that are exact at its edges.
"""
