"""A function as a student types it, read as arithmetic. Nothing typed is ever executed."""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import dropwhile
from typing import Any, NoReturn

import numpy as np
from lark import Token, Tree, UnexpectedCharacters, UnexpectedToken, v_args
from lark.visitors import Transformer_NonRecursive

from engine.numbers import Floats
from engine.parsing import nesting_depth, parser, transform
from engine.problem import LARGEST, InputError
from engine.working import Constant, Expression, Symbol, evaluate, leaves

from .calculus import FUNCTIONS, as_text, derivative, is_larger, multiply, number

_MAX_CHARACTERS, _MAX_TOKENS, _MAX_DEPTH, _MAX_PARTS = 200, 100, 12, 250
_PAIRS = (("x", "y"), ("w", "b"), ("x₁", "x₂"), ("w₁", "w₂"))
_VARIABLES = {
    name: Symbol(name, name.replace("₁", "_1").replace("₂", "_2"), np.float64(0))
    for pair in _PAIRS
    for name in pair
}
_CONSTANTS = {"e": Symbol("e", "e", np.float64(np.e)), "π": Symbol("π", r"\pi", np.float64(np.pi))}
_SPELLINGS = {"log": "ln", "√": "sqrt", "pi": "π"}
_SIGNS = str.maketrans("−–×·⋅÷[]{}₁₂", "--***/()()12")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SUBSCRIPTS = str.maketrans("12", "₁₂", "_")
_HEADING = re.compile(r"^\s*[a-z]\s*(\([^()]*\))?\s*=")

# Without brackets, a function's argument includes the letters that follow: sin 2x is sin(2x).
_GRAMMAR = r"""
    ?start: sum
    ?sum: product | sum "+" product -> add | sum "-" product -> subtract
    ?product: factor
        | product "*" factor -> multiply
        | product "/" factor -> divide
        | product (power{name} | power{call} | power{bracket}) -> multiply
    ?factor: unbracketed | power{bracket}
    ?unbracketed: power{number} | power{name} | power{call} | "+" factor -> plus | "-" factor -> minus
    power{base}: base (_RAISE factor)?
    ?bracket: "(" sum ")" | "|" sum _CLOSING_BAR -> absolute
    call: FUNCTION (bracket | argument)
    ?argument: unbracketed | argument power{name} -> multiply
    number: NUMBER
    name: NAME

    FUNCTION.2: /sqrt|tanh|sin|cos|tan|exp|abs|sgn|log|ln|√/
    NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?/
    NAME: /[xw]_?[12]|pi|[πexywb]/
    _RAISE: "**" | "^"
    %declare _CLOSING_BAR
    %ignore /\s+/
"""


@dataclass(frozen=True, eq=False)
class TypedFunction:
    expression: Expression
    variables: Sequence[Symbol]

    @cached_property
    def gradient(self) -> list[Expression]:
        return self._derivatives(self.expression)

    @cached_property
    def hessian(self) -> list[list[Expression]]:
        """The Jacobian of the gradient: row i holds the derivatives of ∂f/∂xᵢ."""
        return [self._derivatives(slope) for slope in self.gradient]

    def _derivatives(self, f: Expression) -> list[Expression]:
        with np.errstate(all="ignore"):
            return [derivative(f, variable) for variable in self.variables]

    @cached_property
    def names(self) -> list[str]:
        return [variable.name for variable in self.variables]

    @cached_property
    def text(self) -> str:
        return f"f({', '.join(self.names)}) = {as_text(self.expression)}"

    def _at(self, parts: Sequence[Expression], point: Any) -> list[Any]:
        values = dict(zip(self.names, np.asarray(point, float), strict=True))
        with np.errstate(all="ignore"):
            return [evaluate(part, values) for part in parts]

    def value(self, point: Any) -> Any:
        """`point` has a number, or a whole grid of them, for each variable. NaN where f is undefined."""
        (value,) = self._at([self.expression], point)
        return np.where(np.isfinite(value), value, np.nan)

    def gradient_at(self, point: Any) -> Floats:
        return np.array(self._at(self.gradient, point))

    def hessian_at(self, point: Any) -> Floats:
        return np.array([self._at(row, point) for row in self.hessian])


@lru_cache(maxsize=256)
def read_function(text: str, *, uses_heading: bool = True) -> TypedFunction:
    """With `uses_heading`, f(x, y) = x^2 is a function of y too."""
    expression = transform(_Builder(), _parse(_tokens(text)))
    used = {symbol.name for symbol in leaves(expression)} - set(_CONSTANTS)
    pair = next((pair for pair in _PAIRS if used <= set(pair)), None)
    if not used or pair is None:
        _refuse("needs one or two variables: x and y, w and b, x1 and x2, or w1 and w2. A square is x^2")
    if uses_heading and (heading := _HEADING.match(text.lower())):
        used |= set(re.findall(r"\w+", (heading[1] or "").translate(_SUBSCRIPTS)))
    f = TypedFunction(expression, [_VARIABLES[name] for name in pair[: 1 + (pair[1] in used)]])
    if any(is_larger(slope, _MAX_PARTS) for slope in f.gradient):
        _refuse(f"its derivative is too long to show (over {_MAX_PARTS} parts); use fewer products")
    return f


def _refuse(cause: str) -> NoReturn:
    raise InputError("function", cause)


def _tokens(text: str) -> list[Token]:
    if len(text) > _MAX_CHARACTERS:
        _refuse(f"is longer than the limit of {_MAX_CHARACTERS} characters")
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda raised: f"^({raised[0].translate(_LOWERED)})", text)
    text = _HEADING.sub("", text.lower()).translate(_SIGNS).strip()
    try:
        tokens = list(parser(_GRAMMAR).lex(text))
    except UnexpectedCharacters as error:
        _refuse(
            f"cannot read “{text[error.pos_in_stream :][:12]}”. Use x, y, numbers such as 0.5, + − * / ^, brackets, "
            f"e, pi and {', '.join(FUNCTIONS)}"
        )
    if len(tokens) > _MAX_TOKENS:
        _refuse(f"has more than the limit of {_MAX_TOKENS} numbers, letters and signs")
    return tokens


def _parse(tokens: Sequence[Token]) -> Tree[Token]:
    _refuse_unclear_calls(tokens)
    state: Any = parser(_GRAMMAR).parse_interactive()
    try:
        for token in tokens:
            # A bar closes an absolute value where it can, and otherwise opens one.
            closes = token == "|" and "_CLOSING_BAR" in state.accepts()
            state.feed_token(token.update(type="_CLOSING_BAR") if closes else token)
        tree = state.feed_eof()
    except UnexpectedToken as error:
        _refuse(_syntax_error(error.token, state.accepts()))
    if nesting_depth(tree, ("power", "plus", "minus")) > _MAX_DEPTH:
        _refuse(f"is nested more than {_MAX_DEPTH} deep")
    return tree


def _refuse_unclear_calls(tokens: Sequence[Token]) -> None:
    """Explains two common notations that are not supported: sin^2(x) and log2(x)."""
    for place, token in enumerate(tokens):
        name, rest = _spelled(token), dropwhile(lambda other: other in ("+", "-"), tokens[place + 1 :])
        after = [other.type for other in rest][:2]
        if name in FUNCTIONS and after[:1] == ["_RAISE"]:
            _refuse(f"write the power after the bracket, as in {name}(x)^2")
        if name in FUNCTIONS and after == ["NUMBER", "LPAR"]:
            _refuse(f"put brackets around the argument of {name}; log and ln are both the natural logarithm")


def _syntax_error(found: Token, accepted: set[str]) -> str:
    if found.type != "$END":
        return f"“{_spelled(found)}” is not allowed at this position"
    if "NUMBER" in accepted:
        return "ends where a number, a variable or a bracket should come"
    return f"needs a closing “{'|' if '_CLOSING_BAR' in accepted else ')'}”"


def _spelled(token: Token) -> str:
    return token.translate(_SUBSCRIPTS) if token[0] in "xw" else _SPELLINGS.get(token, token.value)


def _checked(part: Expression) -> Expression:
    """A part with no variable must not be too large. This refuses 9^9^9."""
    if all(symbol.name in _CONSTANTS for symbol in leaves(part)):
        with np.errstate(all="ignore"):
            if not abs(evaluate(part)) <= LARGEST:
                _refuse("holds a number that is undefined or larger than 10¹⁵")
    return part


@v_args(inline=True)
class _Builder(Transformer_NonRecursive[Token, Expression]):
    """Has a method for each rule of the grammar."""

    add, subtract = staticmethod(operator.add), staticmethod(operator.sub)
    absolute = staticmethod(abs)

    def multiply(self, left: Expression, right: Expression) -> Expression:
        return _checked(multiply(left, right))

    def divide(self, left: Expression, right: Expression) -> Expression:
        if isinstance(right, Constant) and right.value == 0:
            _refuse("divides by zero")
        return _checked(left / right)

    def plus(self, part: Expression) -> Expression:
        return part

    def minus(self, part: Expression) -> Expression:
        return number(-part.value) if isinstance(part, Constant) else -part

    def power(self, base: Expression, exponent: Expression | None = None) -> Expression:
        if exponent is None:
            return _checked(base)
        return _checked(FUNCTIONS["exp"](exponent) if base is _CONSTANTS["e"] else base**exponent)

    def call(self, name: Token, argument: Expression) -> Expression:
        return FUNCTIONS[_spelled(name)](argument)

    def number(self, digits: Token) -> Expression:
        return number(float(digits))

    def name(self, name: Token) -> Expression:
        return (_VARIABLES | _CONSTANTS)[_spelled(name)]
