import random

import pytest

from pyplanner_app.evaluation.report.estimates import estimate
from pyplanner_app.evaluation.report.paired import differences, holm


def difference(ours, theirs, trials=None):
    scores = {"a": dict(enumerate(ours)), "b": dict(enumerate(theirs))}
    trials = dict(enumerate(trials or range(len(ours))))
    return differences(scores, trials, [("a", "b")], is_rate=True)[0]


def test_independent_rows_get_mcnemars_exact_test():
    found = difference([1] * 9 + [0] + [1] * 10, [0] * 9 + [1] + [1] * 10)
    assert (found.mean, found.p) == (0.4, pytest.approx(22 / 1024))
    assert (found.first_better, found.second_better) == (tuple(range(9)), (9,))


def test_rows_of_one_trial_are_one_piece_of_evidence():
    trials = [0, 0, 0, 1, 1, 2]
    assert difference([1] * 6, [0] * 6, trials).p == pytest.approx(2 / 2**3)


def test_methods_that_never_differ_still_have_an_interval():
    found = difference([1, 0] * 10, [1, 0] * 10)
    assert found.p == 1
    assert found.low < -0.05 < 0.05 < found.high


def test_holm_agrees_with_the_textbook():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def test_copies_of_a_row_do_not_narrow_its_interval():
    values = [True] * 8 + [False] * 2
    once, thrice = estimate(values), estimate(values * 3, [*range(10)] * 3)
    assert (thrice.low, thrice.high) == pytest.approx((once.low, once.high))


def test_with_clustered_rows_the_intervals_cover_and_the_test_keeps_its_level():
    rng, trials = random.Random(1), [n // 3 for n in range(90)]

    def outcomes():
        ease = [rng.choice((0.05, 0.95)) for _ in range(30)]
        return [rng.random() < ease[trial] for trial in trials]

    rates = [estimate(outcomes(), trials) for _ in range(300)]
    pairs = [difference(outcomes(), outcomes(), trials) for _ in range(300)]
    assert sum(one.low <= 0.5 <= one.high for one in rates) >= 0.92 * 300
    assert sum(one.low <= 0 <= one.high for one in pairs) >= 0.92 * 300
    assert sum(one.p < 0.05 for one in pairs) <= 0.08 * 300
