"""What a topic's `questions.toml` may hold. `docs/idea-questions.md` describes each field."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Words = Annotated[str, Field(min_length=1)]
Expression = str


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class PictureSpec(Strict):
    draw: Expression | None = None
    panel: int = 0
    step: int | Expression | None = None
    title: str = ""
    keep: tuple[str, ...] = ()
    hide: tuple[str, ...] = ()
    unlabel: tuple[str, ...] = ()
    legend: bool = True


class OptionSpec(Strict):
    text: Words
    right: bool | Expression = False
    feedback: str = ""
    each: Expression | None = None

    @model_validator(mode="after")
    def _check_feedback(self) -> Self:
        if self.right is not True and not self.feedback:
            raise ValueError(f"“{self.text}” can be wrong, so it needs feedback")
        return self


class TargetSpec(OptionSpec):
    mark: str = ""
    at: tuple[float, float] | Expression | None = None
    label: str = ""

    @model_validator(mode="after")
    def _check_place(self) -> Self:
        if not self.mark and self.at is None:
            raise ValueError(f"“{self.text}” needs `mark` or `at`")
        return self


class ItemSpec(Strict):
    text: Words
    feedback: Words
    value: Expression | None = None


class PairSpec(Strict):
    left: Words
    right: Words
    feedback: Words


class GoalSpec(Strict):
    holds: Expression
    feedback: Words


class Situation(Strict):
    """A problem in a view, and the names that expressions can use."""

    view: Words
    example: str | None = None
    random: Literal[1, 2, 3] | None = None
    problem: dict[str, Any] = {}
    step: int | Expression | None = None
    let: dict[str, Any] = {}

    @model_validator(mode="after")
    def _check_start(self) -> Self:
        if self.example and self.random:
            raise ValueError("give `example` or `random`, and not both")
        return self


class _Question(Situation):
    text: Words
    why: Words
    require: Expression | None = None
    picture: PictureSpec | None = None
    extra: bool = False


class ChooseSpec(_Question):
    type: Literal["choose", "predict"]
    options: Annotated[tuple[OptionSpec, ...], Field(min_length=1)]
    several: bool = False


class PointSpec(_Question):
    type: Literal["point"]
    picture: PictureSpec
    options: Annotated[tuple[TargetSpec, ...], Field(min_length=1)]
    several: bool = False


class OrderSpec(_Question):
    type: Literal["order"]
    items: Annotated[tuple[ItemSpec, ...], Field(min_length=3, max_length=8)]

    @model_validator(mode="after")
    def _check_values(self) -> Self:
        if len({item.value is None for item in self.items}) > 1:
            raise ValueError("give every item a `value`, or none")
        return self


class MatchSpec(_Question):
    type: Literal["match"]
    pairs: Annotated[tuple[PairSpec, ...], Field(min_length=3, max_length=8)]
    spare: tuple[Words, ...] = ()


class BuildSpec(_Question):
    type: Literal["build"]
    may_change: Annotated[tuple[str, ...], Field(min_length=1)]
    controls: tuple[str, ...] | None = None
    tools: tuple[str, ...] = ()
    goals: Annotated[tuple[GoalSpec, ...], Field(min_length=1)]
    solution: dict[str, Any]


Spec = Annotated[ChooseSpec | PointSpec | OrderSpec | MatchSpec | BuildSpec, Field(discriminator="type")]
