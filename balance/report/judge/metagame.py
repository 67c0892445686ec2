"""The mix of roles on which two players would settle, if each chose a role to win.

This is Nash averaging (Balduzzi, Tuyls, Perolat and Graepel, "Re-evaluating evaluation", 2018): of the equilibria of
the table of leads, the one with the most entropy. An equilibrium can jump at the least change in that table, so
three steps keep chance out of it:

1. Roles that no matchup tells apart count as one, and split its share evenly. So a copy of a role moves no other's.
2. A lead that may be chance counts as none.
3. The measured table is drawn again, with its sampling error widened, and each is solved. A share's range spans those.

Two unlike roles that are exactly level may leave the mix unsettled however many games are played, unless it is solved.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.report import words
from balance.report.judge.matchups import Matchups
from balance.results import Estimate
from balance.results.sizes import widened

Floats = NDArray[np.float64]

REDRAWN = 50  # tables, to see how far chance could move the mix
MOST_STEPS = 100  # of Newton's method, at one sharpness
SETTLED = 0.25  # the widest range of a share that is put into words
LEAST_SHARE = 0.005
MOST_NAMED = 6


class Part(NamedTuple):
    roles: list[str]  # several, if no matchup tells them apart; they split its share evenly
    share: Estimate  # with the range that the games leave open
    lead: float  # over the mix: the Nash average, which is 0 for a role in it and below 0 for one left out

    @property
    def name(self) -> str:
        return (
            words.listed(self.roles, "or")
            if len(self.roles) <= 3
            else f"{self.roles[0]} or one of {len(self.roles) - 1} like it"
        )


def equilibria(tables: Floats) -> Floats:
    """For each of a stack of antisymmetric tables, the equilibrium with the most entropy.

    It is the limit of the logit equilibrium, mix = softmax(sharpness * table @ mix), which Newton's method follows as
    the sharpness grows.
    """
    tables = tables / np.maximum(np.abs(tables).max(axis=(1, 2), keepdims=True), words.ROUNDING)
    logits, identity = np.zeros((*tables.shape[:2], 1)), np.eye(tables.shape[1])
    for sharpness in np.geomspace(1, 1e6, 25):
        for _ in range(MOST_STEPS):
            mix = _softmax(logits)
            gains = sharpness * tables @ mix
            if np.abs(gains - logits).max() < 1e-2:
                break
            step = np.linalg.solve(identity - (sharpness * tables - gains) * mix.mT, gains - logits)
            tried = logits + step * 0.5 ** np.arange(12)  # a whole step can overshoot
            misses = np.linalg.norm(sharpness * tables @ _softmax(tried) - tried, axis=1, keepdims=True)
            logits = np.take_along_axis(tried, misses.argmin(axis=2, keepdims=True), axis=2)
    return _softmax(logits)[..., 0]


def _softmax(logits: Floats) -> Floats:
    weights: Floats = np.exp(logits - logits.max(axis=1, keepdims=True))
    weights /= weights.sum(axis=1, keepdims=True)
    return weights


def nash_mix(matchups: Matchups) -> list[Part]:
    """Largest first. Every pair must have met."""
    roles, pairs = matchups.roles, len(matchups.meetings) // 2
    none = Estimate(value=0, low=0, high=0)
    table = [[met[rival].lead if rival in met else none for rival in roles] for met in matchups.of.values()]
    leads = np.array([[each["value"] for each in row] for row in table], float)
    margins = np.array([[_half(widened(each, pairs)) for each in row] for row in table])  # of chance

    groups = _clones(leads, margins)
    member = np.array([[role in group for role in range(len(roles))] for group in groups], float)
    pool = member / member.sum(axis=1, keepdims=True)
    pooled, chance = pool @ leads @ pool.T, np.sqrt(pool**2 @ margins**2 @ pool.T**2)
    pooled[np.abs(pooled) <= chance + words.ROUNDING] = 0
    [mix] = equilibria(pooled[None])

    others = mix[None]
    if margins.any():  # the tables as measured, so that the range does not depend on what was taken for chance
        errors = np.array([[_half(widened(each)) / 2 for each in row] for row in table])
        noise = np.triu(np.random.default_rng(0).normal(0, errors, (REDRAWN, *errors.shape)))
        others = np.vstack([others, equilibria(leads + noise - noise.mT) @ member.T])
    ends = np.array([mix, others.min(axis=0), others.max(axis=0), pooled @ mix]).T.round(4).tolist()
    parts = [
        Part([roles[role] for role in group], Estimate(value=value, low=low, high=high), lead)
        for group, (value, low, high, lead) in zip(groups, ends, strict=True)
    ]
    return sorted(parts, key=lambda part: (-part.share["value"], -part.lead))


def _half(estimate: Estimate) -> float:
    return (estimate["high"] - estimate["low"]) / 2


def _clones(leads: Floats, margins: Floats) -> list[list[int]]:
    """The roles in groups, within which all fare alike against every role, so far as the games can tell."""
    apart = np.abs(leads[:, None] - leads) > np.hypot(margins[:, None], margins) + words.ROUNDING
    groups: list[list[int]] = []
    for role in range(len(leads)):
        if group := next((group for group in groups if not apart[role, group].any()), None):
            group.append(role)
        else:
            groups.append([role])
    return groups


def settled(mix: list[Part]) -> bool:
    return len(mix) > 1 and all(2 * _half(part.share) <= SETTLED for part in mix)


def of_mix(mix: list[Part]) -> str:
    if len(mix) == 1:
        return "No matchup tells one role from another, so these games favour no mix of them."
    if not settled(mix):
        widest = max(mix, key=lambda part: _half(part.share))
        reach = f"{widest.share['low']:.0%} to {widest.share['high']:.0%}"
        opening = "These games do not settle which roles players would choose"
        return f"{opening}: {widest.name} could take {reach} of picks. More games may narrow that."
    chosen = [part for part in mix if part.share["value"] >= LEAST_SHARE]
    opening = "Players who chose their roles to win would settle on"
    if len(chosen) == 1:
        return f"{opening} {chosen[0].name}{' alone' * (len(chosen[0].roles) == 1)}."
    shares = words.some([f"{part.share['value']:.0%} {part.name}" for part in chosen], MOST_NAMED)
    dropped = [role for part in mix if part.share["high"] < LEAST_SHARE for role in part.roles]
    return f"{opening} a mix of {shares}." + f" Nobody would pick {words.some(dropped, 3)}." * bool(dropped)
