"""Experiments: what an algorithm or a finite model does, against what a paper claims."""

from pacproofs.learning.experiments import games, halfspaces, queries, volumes

EXPERIMENTS = {
    experiment.name: experiment
    for module in (games, queries, volumes, halfspaces)
    for experiment in module.EXPERIMENTS
}
