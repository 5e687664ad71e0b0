"""The activations that compiled cells use in place of numpy's."""

import numpy as np
import pytest
from scipy.special import expit

from engine.networks.recurrent_cells import apply_sigmoid, apply_tanh


@pytest.mark.parametrize(("apply", "exact"), [(apply_sigmoid, expit), (apply_tanh, np.tanh)])
def test_the_loop_for_numba_agrees_with_the_exact_function(apply, exact):
    z = np.r_[np.linspace(-50, 50, 2001), 1e-300, -1e15, 1e15]
    found = z.copy()
    apply(found, None)
    np.testing.assert_allclose(found, exact(z), rtol=0, atol=1e-13)
