"""A floating-point solver for semidefinite feasibility. Its answers are guesses."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
MOST_STEPS = 40


def central_solution(
    rows: Sequence[Sequence[float]], sizes: Sequence[int], charge: Callable[[int], None]
) -> list[Array] | None:
    """Positive semidefinite blocks, of the largest rank there is, that solve linear equations.

    A row has a coefficient for each entry on or above the diagonal of each block, and then the
    right side. The rows are independent. This is Mehrotra's method in the HKM direction.
    """
    system = _System(np.array(rows), sizes)
    size, count = sum(sizes), len(rows)
    x, z, y = np.eye(size), np.eye(size), np.zeros(count)
    with np.errstate(all="ignore"):
        for _ in range(MOST_STEPS):
            charge(25 + size * size // 25 + count * len(system.places[0]) // 600)
            try:
                x, y, z, feasible = system.step(x, y, z)
            except np.linalg.LinAlgError:
                break
            if not system.right @ y < 1e4 * np.vdot(x, z) + 1e-6:  # y all but proves there is none
                return None
            if feasible or np.vdot(x, z) < 1e-13:
                break
    if not np.abs(system.right - system.apply(x)).max() < 1e-6:
        return None
    return [system.scale * x[block, block] for block in system.blocks]


def ranges(blocks: Sequence[Array]) -> list[list[list[float]]]:
    """Each block's range in echelon form, leaving out the eigenvalues below the widest gap."""
    spectra = [np.linalg.eigh(block) for block in blocks]
    values = np.sort(np.concatenate([spectrum[0] for spectrum in spectra]))
    values = np.maximum(values, values[-1] * 1e-10)
    gaps = np.where(values[:-1] < values[-1] * 1e-3, values[1:] / values[:-1], 0)
    floor = values[gaps.argmax()] if gaps.any() else 0
    return [_echelon(vectors[:, spectrum > floor].T) for spectrum, vectors in spectra]


def _echelon(rows: Array) -> list[list[float]]:
    for i in range(len(rows)):
        sizes = np.abs(rows[i:]).max(axis=0)
        column = int(np.argmax(sizes > 0.1 * sizes.max()))
        best = i + int(np.abs(rows[i:, column]).argmax())
        rows[[i, best]] = rows[[best, i]]
        pivot = rows[i] / rows[i, column]
        rows -= np.outer(rows[:, column], pivot)
        rows[i] = pivot
    return [list(map(float, row)) for row in rows]


class _System:
    """The equations, made orthonormal, on one block-diagonal matrix."""

    def __init__(self, rows: Array, sizes: Sequence[int]) -> None:
        ends = np.cumsum([0, *sizes])
        self.blocks = [slice(a, b) for a, b in pairwise(ends)]
        inside, upper = np.zeros((2, ends[-1], ends[-1]), dtype=int)
        for block in self.blocks:
            inside[block, block] = 1
        upper[np.nonzero(np.triu(inside))] = np.arange(rows.shape[1] - 1)
        self.places = i, j = np.nonzero(inside)
        matrix = rows[:, np.maximum(upper, upper.T)[i, j]] * np.where(i == j, 1, 0.5)
        basis, triangle = np.linalg.qr(matrix.T)
        right = np.linalg.solve(triangle.T, rows[:, -1])
        self.scale = float(np.abs(right).max()) or 1.0
        self.matrix, self.right = np.ascontiguousarray(basis.T), right / self.scale
        parts = np.split(self.matrix, np.cumsum([n * n for n in sizes])[:-1], axis=1)
        self.parts = [part.reshape(-1, n, n) for part, n in zip(parts, sizes, strict=True)]

    def apply(self, x: Array) -> Array:
        return np.asarray(self.matrix @ x[self.places])

    def step(self, x: Array, y: Array, z: Array) -> tuple[Array, Array, Array, bool]:
        """The next iterate, and whether it solves the equations."""
        x_root, z_root = (np.linalg.inv(np.linalg.cholesky(m)) for m in (x, z))
        inverse = z_root.T @ z_root
        pairs = zip(self.blocks, self.parts, strict=True)
        images = [(x[b, b] @ part @ inverse[b, b]).reshape(len(y), -1) for b, part in pairs]
        schur = self.matrix @ np.hstack(images).T

        def direction(aim: Array) -> tuple[Array, Array, Array, float, float]:
            dz = -z
            dz[self.places] -= y @ self.matrix
            dy = np.linalg.solve(schur, self.right - self.apply(aim - x @ dz @ inverse))
            dz[self.places] -= dy @ self.matrix
            dx = aim - x - x @ dz @ inverse
            dx = (dx + dx.T) / 2
            return dx, dy, dz, _reach(x_root, dx), _reach(z_root, dz)

        dx, dy, dz, primal, dual = direction(np.zeros_like(x))
        gap = np.vdot(x, z)
        centring = max(float(np.vdot(x + primal * dx, z + dual * dz) / gap), 0.2) ** 2
        dx, dy, dz, primal, dual = direction(
            (centring * gap / len(x) * np.eye(len(x)) - dx @ dz) @ inverse
        )
        length = min(primal, dual) if primal < 1 else 1
        return x + length * dx, y + length * dy, z + length * dz, primal == 1


def _reach(root: Array, change: Array) -> float:
    """How much of a change keeps a matrix definite, given the inverse of its Cholesky factor."""
    return 0.9 / max(0.9, -float(np.linalg.eigvalsh(root @ change @ root.T)[0]))
