import json

import numpy as np
import orjson
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from ui.site import plain_json

PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=4),
    max_leaves=12,
)


def written_by(library, content, array):
    def default(item):
        return library.Fragment(library.dumps(item, option=library.OPT_SERIALIZE_NUMPY))

    return json.loads(library.dumps([content, array], default))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(PLAIN, arrays(st.sampled_from([np.float64, np.int64, np.bool_]), array_shapes(max_side=3)))
def test_it_writes_what_orjson_writes(content, array):
    assert written_by(plain_json, content, array) == written_by(orjson, content, array)
