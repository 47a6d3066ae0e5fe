"""The papers' algorithms and exact finite models.

`checks` turns them into instance checks for assumed steps, and `experiments` into tables.
Import the module that you need: only the linear programs load numpy and scipy.
"""
