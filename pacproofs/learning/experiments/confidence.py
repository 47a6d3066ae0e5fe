"""Confidence intervals for the simulations."""


def clopper_pearson(hits: int, trials: int) -> tuple[float, float]:
    """An interval that holds the true chance of a hit in at least 95% of all runs."""
    from scipy.special import betaincinv

    low = betaincinv(hits, trials - hits + 1, 0.025) if hits else 0
    high = betaincinv(hits + 1, trials - hits, 0.975) if hits < trials else 1
    return float(low), float(high)
