"""Small finite models of opaque claims. They are untrusted: the kernel confirms what it is offered.

A `Layout` fixes all that is discrete. The claim is then a `Sketch`, a claim about unknown numbers,
and each point of that is completed to a model.
"""

from pacproofs.refute.models.glances import Impression, glance
from pacproofs.refute.models.model_search import candidates
from pacproofs.refute.models.pools import Example, pool

__all__ = ["Example", "Impression", "candidates", "glance", "pool"]
