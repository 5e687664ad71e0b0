"""Teaches numba two types: `LANES` numbers that act as one, and a flat view without checks.

numba's own arrays leave the compiler to find the vector instructions loop by loop, which is slow to compile
and leaves short loops scalar. Nothing here knows about networks. Importing this loads numba.
"""

# mypy: disable-error-code="untyped-decorator, import-untyped"

import math
import operator
from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typeconv.castgraph import Conversion
from numba.extending import lower_builtin, lower_cast, models, register_model, type_callable

from engine.networks import elementary
from engine.networks.elementary import LANES

_NUMBERS, _INTEGERS = ir.VectorType(ir.DoubleType(), LANES), ir.VectorType(ir.IntType(64), LANES)
_ZEROS = ir.Constant(_NUMBERS, None)


class _Lanes(types.Type):
    def unify(self, context: Any, other: Any) -> Any:
        """A sum may start as a plain 0."""
        return self if isinstance(other, types.Number) else None

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, types.Number) else None


class _View(types.Type):
    def __init__(self, entry: Any) -> None:
        self.entry = entry
        super().__init__(f"View({entry})")


_lanes = _Lanes("Lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _NUMBERS))
register_model(_View)(
    lambda manager, kind: models.StructModel(
        manager, kind, [("first", types.CPointer(kind.entry)), ("length", types.intp)]
    )
)


@lower_cast(types.Number, _Lanes)
def _in_every_lane(context: Any, builder: Any, given: Any, wanted: Any, number: Any) -> Any:
    number = context.cast(builder, number, given, types.float64)
    first = builder.insert_element(_ZEROS, number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, _ZEROS, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))


def _define(function: Any, count: int, build: Callable[..., Any], result: Any = _lanes) -> None:
    """`function` of `count` operands, of which at least one is lanes, becomes `build(builder, *operands)`."""

    def typed(*given: Any) -> Any:
        fits = (
            len(given) == count
            and _lanes in given
            and all(isinstance(kind, _Lanes | types.Number) for kind in given)
        )
        return result(*[_lanes] * count) if fits else None

    names = [Parameter(f"x{k}", Parameter.POSITIONAL_ONLY) for k in range(count)]
    typed.__signature__ = Signature(names)  # type: ignore[attr-defined]
    type_callable(function)(lambda _: typed)
    lower_builtin(function, *[_Lanes] * count)(lambda _, builder, __, operands: build(builder, *operands))


def _call(builder: Any, name: str, *operands: Any) -> Any:
    form = ir.FunctionType(operands[0].type, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, form, name), operands)


def _arithmetic(name: str) -> Callable[..., Any]:
    return lambda builder, *operands: getattr(builder, name)(*operands, flags=["contract"])


def _comparison(sign: str) -> Callable[..., Any]:
    """True is 1 and false is 0, as in numpy's arithmetic."""
    return lambda builder, a, b: builder.uitofp(builder.fcmp_ordered(sign, a, b), _NUMBERS)


def _built_in(name: str) -> Callable[..., Any]:
    return lambda builder, *operands: _call(builder, f"llvm.{name}.v{LANES}f64", *operands)


def _lane_by_lane(name: str) -> Callable[..., Any]:
    def build(builder: Any, x: Any) -> Any:
        held = builder.bitcast(cgutils.alloca_once_value(builder, x), ir.DoubleType().as_pointer())
        with cgutils.for_range(builder, cgutils.intp_t(LANES)) as loop:
            lane = builder.gep(held, [loop.index])
            builder.store(_call(builder, name, builder.load(lane)), lane)
        return builder.load(builder.bitcast(held, _NUMBERS.as_pointer()))

    return build


def _picked_sum(builder: Any, x: Any, y: Any, places: list[int], apart: int) -> Any:
    """[x; y] at `places`, plus [x; y] that much further on."""
    kind = ir.VectorType(ir.IntType(32), len(places))
    parts = (builder.shuffle_vector(x, y, kind([k + offset for k in places])) for offset in (0, apart))
    return builder.fadd(*parts, flags=["contract"])


def _folded(builder: Any, x: Any, length: int) -> Any:
    """Adds one half to the other until `length` numbers are left."""
    while (half := x.type.count // 2) >= length:
        x = _picked_sum(builder, x, x, list(range(half)), half)
    return x


def _sum(builder: Any, x: Any) -> Any:
    return builder.extract_element(_folded(builder, x, 1), ir.IntType(32)(0))


def _four_sums(builder: Any, *operands: Any) -> Any:
    a, b, c, d = (_folded(builder, x, 8) for x in operands)
    ab, cd = (_picked_sum(builder, *pair, [0, 8, 2, 10, 4, 12, 6, 14], 1) for pair in ((a, b), (c, d)))
    sums = _folded(builder, _picked_sum(builder, ab, cd, [0, 1, 8, 9, 4, 5, 12, 13], 2), 4)
    return cgutils.pack_array(builder, [builder.extract_element(sums, ir.IntType(32)(k)) for k in range(4)])


def across_lanes_of_four(a: Any, b: Any, c: Any, d: Any) -> Any:
    """`across_lanes` of each, in half the instructions. It exists only compiled."""
    raise NotImplementedError


def as_exponent(x: Any) -> Any:
    """2ᵏ, where x holds the whole number k + 1023 in its lowest bits. It exists only compiled."""
    raise NotImplementedError


for _name in ("add", "sub", "mul", "truediv"):
    for _prefix in ("", "i"):
        _define(getattr(operator, _prefix + _name), 2, _arithmetic("f" + _name.removeprefix("true")))
for _name, _sign in {"eq": "==", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define(getattr(operator, _name), 2, _comparison(_sign))
_define(operator.neg, 1, _arithmetic("fneg"))
_define(abs, 1, _built_in("fabs"))
_define(math.copysign, 2, _built_in("copysign"))
_define(elementary.sqrt, 1, _built_in("sqrt"))
_define(elementary.log, 1, _lane_by_lane("log"))
_define(elementary.log1p, 1, _lane_by_lane("log1p"))
_define(elementary.across_lanes, 1, _sum, types.float64)
_define(across_lanes_of_four, 4, _four_sums, types.UniTuple(types.float64, 4))
_define(elementary.choose, 3, lambda b, test, yes, no: b.select(b.fcmp_ordered("!=", test, _ZEROS), yes, no))
_define(as_exponent, 1, lambda b, x: b.bitcast(b.shl(b.bitcast(x, _INTEGERS), _INTEGERS(52)), _NUMBERS))


def _view(builder: Any, first: Any, length: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, [first, length])


def _place(builder: Any, view: Any, index: Any) -> Any:
    return builder.gep(builder.extract_value(view, 0), [index], inbounds=True)


type_callable(elementary.flat)(lambda _: lambda array: _View(array.dtype) if array.layout == "C" else None)
type_callable(elementary.in_lanes)(lambda _: lambda numbers: _View(_lanes))
type_callable(len)(lambda _: lambda view: types.intp if isinstance(view, _View) else None)
lower_builtin(len, _View)(lambda _, builder, __, given: builder.extract_value(given[0], 1))


@lower_builtin(elementary.flat, types.Array)
def _flat(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, given[0])
    return _view(builder, array.data, array.nitems)


@lower_builtin(elementary.in_lanes, _View)
def _in_lanes(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    first, length = cgutils.unpack_tuple(builder, given[0], 2)
    return _view(
        builder, builder.bitcast(first, _NUMBERS.as_pointer()), builder.udiv(length, length.type(LANES))
    )


@type_callable(operator.getitem)
def _type_of_item(context: Any) -> Any:
    def typed(view: Any, index: Any) -> Any:
        if not isinstance(view, _View):
            return None
        return (
            view(view, types.slice2_type)
            if isinstance(index, types.SliceType)
            else view.entry(view, types.intp)
        )

    return typed


@type_callable(operator.setitem)
def _type_of_assignment(context: Any) -> Any:
    return lambda view, index, value: (
        types.none(view, types.intp, view.entry) if isinstance(view, _View) else None
    )


@lower_builtin(operator.getitem, _View, types.Integer)
def _read(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    return builder.load(_place(builder, *given), align=4)


@lower_builtin(operator.setitem, _View, types.Integer, types.Any)
def _write(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    builder.store(given[2], _place(builder, *given[:2]), align=4)
    return context.get_dummy_value()


@lower_builtin(operator.getitem, _View, types.SliceType)
def _slice(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    """A slice without an end has no usable length."""
    start, stop, _ = cgutils.unpack_tuple(builder, given[1], 3)
    return _view(builder, _place(builder, given[0], start), builder.sub(stop, start))
