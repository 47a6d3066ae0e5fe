"""Manuscripts of any length, for timing."""

from __future__ import annotations

STEPS_PER_LEMMA = 12
_LEMMA = r"""
\begin{lemma}\label{regret@k}
Let $\eta > 0$, let $f_t$ be the loss of round $t$, and suppose that $\|g_t\| \le @k G$ for all $t$.
With probability at least $1 - \delta$,
\[ \sum_{t=1}^T (f_t(w_t) - f_t(u)) \le \frac{\|u\|^2}{2\eta} + @k G \sqrt{T \ln(1/\delta)}. \]
\end{lemma}
\begin{proof}
Let $w_{t+1} = w_t - @k \eta g_t$. By the choice of the subgradient,
\begin{align*}
  \|w_{t+1} - u\|^2 &= \|w_t - @k \eta g_t - u\|^2 \\
  &= \|w_t - u\|^2 - 2 \cdot @k \eta \langle g_t, w_t - u \rangle + @k^2 \eta^2 \|g_t\|^2 \\
  &\le \|w_t - u\|^2 - 2 \cdot @k \eta (f_t(w_t) - f_t(u)) + @k^4 \eta^2 G^2 .
\end{align*}
Let $Z_t$ be the noise in round $t$. Since it is a martingale difference,
\begin{align*}
  \Pr\left[ \sum_{t=1}^T Z_t \ge @k \epsilon \right]
  &\le e^{-@k \lambda \epsilon} \mathbb{E}[ \exp( \lambda \sum_{t=1}^T Z_t ) ] \\
  &= e^{-@k \lambda \epsilon} \prod_{t=1}^T \mathbb{E}[ \exp(\lambda Z_t) ] \\
  &\le \exp( -@k \lambda \epsilon + \lambda^2 G^2 T / 2 ) \\
  &= \exp\left( -\frac{@k^2 \epsilon^2}{2 G^2 T} \right)
\end{align*}
for the best $\lambda$. By symmetrisation,
\begin{align*}
  \mathbb{E}\left[ \sup_{h \in H} (L(h) - \hat{L}(h)) \right] &\le @k R_T(H) \\
  &\le @k \sqrt{\frac{2 \ln N}{T}} .
\end{align*}
Finally, $\ln(1 + @k \eta) \le @k \eta$ and
\[ \sum_{t=1}^T (@k a_t + b_t) = @k \sum_{t=1}^T a_t + \sum_{t=1}^T b_t . \]
\end{proof}
"""


def realistic(steps: int) -> str:
    """As in real proofs, most steps rest on something that is said only in words."""
    lemmas = (_LEMMA.replace("@k", str(k + 2)) for k in range(round(steps / STEPS_PER_LEMMA)))
    return "".join(lemmas)


def easy(steps: int) -> str:
    lines = (f"We have \\[ \\ln(1 + {k}x) \\le {k}x. \\]\n" for k in range(1, steps + 1))
    return f"% pacproofs: assume x > 0\n{''.join(lines)}"


def with_chained_facts(facts: int) -> str:
    """Each fact bounds a letter by the one before, and each tenth is used by a step."""
    lines = ["% pacproofs: assume x_{0} > 0\n"]
    for k in range(1, facts):
        lines.append(f"% pacproofs: assume x_{{{k}}} > x_{{{k - 1}}}\n")
        if k % 10 == 0:
            lines.append(f"We have \\[ x_{{{k}}} + 1 > x_{{{k - 2}}}. \\]\n")
    return "".join(lines)
