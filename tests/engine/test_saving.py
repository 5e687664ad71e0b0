import base64
import json
import subprocess
import sys
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.saving import from_json, from_token, to_token

AND = {
    "kind": "perceptron",
    "points": [[0, 0], [1, 1]],
    "labels": [0, 1],
    "weights": [0.1, 0],
    "bias": 0,
    "rate": 1,
}


def pack(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize("spaces", range(4))
def test_a_link_opens_with_or_without_padding(spaces):
    token = pack(json.dumps(AND).encode() + b" " * spaces)
    assert from_token(token) == from_token(token.rstrip("="))
    assert from_token(token).weights == (0.1, 0)


def test_a_link_is_the_documented_format():
    token = to_token(from_json(json.dumps(AND).encode()))
    assert (
        json.loads(zlib.decompress(base64.urlsafe_b64decode(token + "=="))).items()
        >= {**AND, "version": 1}.items()
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_opens(encoding):
    assert from_json(json.dumps(AND).encode(encoding)).labels == (0, 1)


@pytest.mark.parametrize(
    ("token", "cause"),
    [
        ("x" * 7001, "longer than 7,000"),
        (pack(b" " * 3_000_000), "more than 1 MB"),
        (pack(b"[" * 200_000), "nested too deeply"),
        (pack(b"[1]"), "named fields"),
        (pack(b"{}"), "kind: is missing"),
        (pack(b'{"kind": "graph"}'), "is not known"),
        (pack(b'{"kind": "perceptron", "version": 2}'), "version 1 only"),
        (pack(json.dumps(AND).encode())[:-6], "cut short"),
        ("é", "damaged"),
    ],
    ids=range(9),
)
def test_a_bad_link_names_the_cause(token, cause):
    with pytest.raises(engine.InputError, match=cause):
        from_token(token)


@given(st.text() | st.binary().map(pack))
def test_noise_is_never_a_problem_nor_a_crash(token):
    with pytest.raises(engine.InputError):
        from_token(token)


def test_the_engine_solves_without_the_heavy_libraries():
    heavy = "{'streamlit', 'plotly', 'pandas', 'numba', 'scipy'}"
    code = f"import sys, engine; engine.solve({AND}); print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
