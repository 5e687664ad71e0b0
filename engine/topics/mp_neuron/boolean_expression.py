"""Reads a Boolean expression, in the spellings of logic, electronics and programming, into a truth table."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from lark import Token, Tree, UnexpectedToken, v_args
from lark.visitors import Transformer_NonRecursive

from engine.numbers import Ints
from engine.parsing import nesting_depth, parser, transform
from engine.problem import InputError

from .algorithm import input_rows
from .working import pretty

MAX_VARIABLES = 5
MAX_CHARACTERS = 1000
_MAX_DEPTH = 60

# From the loosest connective to the tightest. The tokens come from `_words`.
_GRAMMAR = """
    start: equivalence
    ?equivalence: implication | equivalence XNOR implication -> connect
    ?implication: disjunction | disjunction IMPLIES implication -> connect
    ?disjunction: exclusive | disjunction (OR | NOR) exclusive -> connect
    ?exclusive: conjunction | exclusive XOR conjunction -> connect
    ?conjunction: negation | conjunction (AND | NAND) negation -> connect | conjunction negation -> adjacent
    ?negation: value | _NOT negation -> negate
    ?value: NAME -> name
        | BIT -> bit
        | value _PRIME -> prime
        | _OPEN equivalence _CLOSE -> bracket
        | GATE _OPEN equivalence (_COMMA equivalence)* _CLOSE -> gate
    %declare XNOR IMPLIES OR NOR XOR AND NAND NAME BIT GATE _NOT _PRIME _OPEN _CLOSE _COMMA
"""
_TERMINALS = {
    "not": "_NOT",
    "'": "_PRIME",
    "(": "_OPEN",
    ")": "_CLOSE",
    ",": "_COMMA",
    "0": "BIT",
    "1": "BIT",
    "majority": "GATE",
}
# What an error asks for: the first of these that could come next.
_EXPECTED = {
    "$END": "a connective",
    "_CLOSE": "a closing bracket",
    "NAME": "an input",
    "_OPEN": "an opening bracket",
}


class _Connective(NamedTuple):
    sign: str
    apply: Callable[[Ints, Ints], Ints]
    spellings: str


_CONNECTIVES = {
    "and": _Connective("∧", lambda a, b: a & b, r"& && * · ⋅ • . × ∧ /\ \land \wedge \cdot"),
    "nand": _Connective("↑", lambda a, b: 1 - (a & b), "↑ ⊼"),
    "xor": _Connective("⊕", lambda a, b: a ^ b, r"^ ⊕ ⊻ != ≠ \oplus"),
    "or": _Connective("∨", lambda a, b: a | b, r"| || + ∨ \/ \lor \vee"),
    "nor": _Connective("↓", lambda a, b: 1 - (a | b), "↓ ⊽"),
    "implies": _Connective("→", lambda a, b: (1 - a) | b, r"-> => → ⇒ \to \implies"),
    "xnor": _Connective("↔", lambda a, b: 1 - (a ^ b), r"iff <-> <=> == ↔ ⇔ ≡ ⊙ \iff"),
}
# The output of a gate with n inputs, of which `on` are 1.
_GATES: dict[str, Callable[[Ints, int], Any]] = {
    "and": lambda on, n: on == n,
    "nand": lambda on, n: on < n,
    "or": lambda on, n: on > 0,
    "nor": lambda on, n: on == 0,
    "xor": lambda on, n: on % 2 == 1,
    "xnor": lambda on, n: on % 2 == 0,
    "majority": lambda on, n: 2 * on > n,
}
_SPELLINGS = {name: f"{name} {connective.spellings}" for name, connective in _CONNECTIVES.items()} | {
    "not": r"not ! ~ ¬ - − \neg \lnot \overline \bar",
    "'": "' ’ ′ ` \u0304 \u0305",
    "majority": "majority maj",
    "(": "( [ {",
    ")": ") ] }",
    ",": ",",
    "0": "0 false",
    "1": "1 true",
}
_MEANING = {spelling: meaning for meaning, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_SIGNS = sorted((spelling for spelling in _MEANING if not spelling[-1].isalpha()), key=len, reverse=True)
_WORD = re.compile("|".join([*map(re.escape, _SIGNS), r"\\?[^\W\d]\w*", r"\S"]))
_HEADING = re.compile(r"\s*\w+\s*(\([\w\s,]*\)\s*)?:?=(?![=>])")
_PRODUCT = re.compile(r"([a-z][0-9]+){2,}|[a-e]{2,5}|[p-s]{2,4}|[w-z]{2,4}", re.IGNORECASE)
_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_ENDS_A_VALUE = ("name", "0", "1", ")", "'")
_STARTS_A_VALUE = ("name", "0", "1", "(", "not", "majority")


class Reading(NamedTuple):
    inputs: tuple[str, ...]
    outputs: tuple[int, ...]
    text: str
    """The expression as it was understood, with brackets wherever two connectives meet."""


class _Word(NamedTuple):
    meaning: str
    text: str


class _Value(NamedTuple):
    """A part of the expression: its column of the truth table, its text and its outermost connective."""

    column: Ints
    text: str
    connective: str = ""

    def inside(self, connective: str = "") -> str:
        chains = self.connective == connective and connective in ("and", "or", "xor")
        return f"({self.text})" if self.connective and not chains else self.text


def read_expression(text: str, field: str, inputs: Sequence[str] = ()) -> Reading:
    """Without `inputs`, they are those of a heading such as f(a, b, c) =, then any others in alphabetical order."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(field, f"is longer than the limit of {MAX_CHARACTERS:,} characters")
    heading = _HEADING.match(text)
    declared = _declared(heading[1] or "") if heading else []
    words = _words(text[heading.end() if heading else 0 :], field, inputs or declared)
    names = sorted({word.text for word in words if word.meaning == "name"}, key=_alphabetical)
    if inputs and (unknown := [name for name in names if name not in inputs]):
        raise InputError(field, f"uses “{unknown[0][:40]}”, which is not one of the inputs")
    if names and not set(names) & set(declared):  # in f(x) = x1 + x2, x is the vector of all the inputs
        declared = []
    inputs = inputs or list(dict.fromkeys([*declared, *names])) or ["x1"]
    if len(inputs) > MAX_VARIABLES:
        raise InputError(field, f"has {len(inputs)} inputs, and the limit is {MAX_VARIABLES}")
    if any(len(name) > 40 for name in inputs):
        raise InputError(field, "has a name of more than 40 characters")
    value = transform(_Evaluator(inputs, field), _parse(words, field))
    return Reading(tuple(inputs), tuple(value.column.tolist()), value.text)


def _declared(arguments: str) -> list[str]:
    listed = re.sub(r"_(?=[0-9])", "", arguments).translate(_PLAIN_DIGITS)
    return [name for name in re.findall(r"\w+", listed) if name[0].isalpha() and name.lower() not in _MEANING]


def _alphabetical(name: str) -> tuple[str, int, str]:
    """x2 comes before x10."""
    return name.rstrip("0123456789").lower(), len(name), name


def _words(text: str, field: str, inputs: Sequence[str]) -> list[_Word]:
    body = re.sub(r"(?<=[A-Za-z])_(?:\{([0-9]+)\}|([0-9]+))", r"\1\2", text.translate(_PLAIN_DIGITS))
    words = []
    for word in _WORD.findall(body):
        if word in inputs:
            words.append(_Word("name", word))
        elif word.lower() in _MEANING:
            words.append(_Word(_MEANING[word.lower()], word))
        elif _PRODUCT.fullmatch(word):
            words += [_Word("name", name) for name in re.findall(r"\D\d*", word)]
        elif word[0].isalpha():
            words.append(_Word("name", word))
        else:
            raise InputError(field, f"“{word[:20]}” is not a name or an operator such as and, or, not, xor")
    return _with_v_as_or(words)


def _with_v_as_or(words: list[_Word]) -> list[_Word]:
    """A letter v between two values stands for ∨, and in such an expression ^ stands for ∧."""
    or_places = {
        place
        for place in range(1, len(words) - 1)
        if words[place].text in ("v", "V")
        and words[place - 1].meaning in _ENDS_A_VALUE
        and words[place + 1].meaning in _STARTS_A_VALUE
    }
    if or_places:
        words = [_Word("and", "^") if word.text == "^" else word for word in words]
    return [_Word("or", word.text) if place in or_places else word for place, word in enumerate(words)]


def _parse(words: Sequence[_Word], field: str) -> Tree[Token]:
    state: Any = parser(_GRAMMAR).parse_interactive()
    meanings = ["", *(word.meaning for word in words), ""]
    try:
        for (meaning, text), before, after in zip(words, meanings, meanings[2:], strict=False):
            found = f"in place of “{text}”"
            # "and" is a gate in and(a, b), but a connective in a and (b).
            is_called = meaning in _GATES and after == "(" and before not in _ENDS_A_VALUE
            terminal = "GATE" if is_called else _TERMINALS.get(meaning, meaning.upper())
            state.feed_token(Token(terminal, text if meaning == "name" else meaning))
        found = "at the end"
        tree = state.feed_eof()
    except UnexpectedToken:
        accepted = state.accepts()
        wanted = next(text for terminal, text in _EXPECTED.items() if terminal in accepted)
        raise InputError(field, f"needs {wanted} {found}") from None
    if nesting_depth(tree, ("bracket", "gate", "negate")) > _MAX_DEPTH:
        raise InputError(field, f"is nested more than {_MAX_DEPTH} deep")
    return tree


@v_args(inline=True)
class _Evaluator(Transformer_NonRecursive[Token, _Value]):
    """Has a method for each rule of the grammar."""

    def __init__(self, inputs: Sequence[str], field: str) -> None:
        super().__init__()
        self.x, self.inputs, self.field = input_rows(len(inputs)), inputs, field

    def name(self, name: Token) -> _Value:
        return _Value(self.x[:, self.inputs.index(name)], pretty(name.value))

    def bit(self, digit: Token) -> _Value:
        return _Value(0 * self.x[:, 0] + int(digit), digit.value)

    def bracket(self, value: _Value) -> _Value:
        return value

    def negate(self, value: _Value) -> _Value:
        return _Value(1 - value.column, f"¬{value.inside()}")

    start, prime = bracket, negate

    def connect(self, left: _Value, name: str, right: _Value) -> _Value:
        sign, apply, _ = _CONNECTIVES[name]
        text = f"{left.inside(name)} {sign} {right.inside(name)}"
        return _Value(apply(left.column, right.column), text, name)

    def adjacent(self, left: _Value, right: _Value) -> _Value:
        return self.connect(left, "and", right)

    def gate(self, name: str, *operands: _Value) -> _Value:
        if len(operands) < 2:
            raise InputError(self.field, f"{name}(…) needs at least two inputs, with commas between them")
        on: Any = sum(operand.column for operand in operands)
        text = f"{name}({', '.join(operand.text for operand in operands)})"
        return _Value(_GATES[name](on, len(operands)).astype(int), text)
