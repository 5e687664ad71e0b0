"""Prints questions on ideas as a student sees them, marks answers, and lists what a picture holds."""

import tomllib
from pathlib import Path
from string import ascii_lowercase

import click

from tests.ui.ideas.preview import save_screenshots
from ui.controls import every
from ui.edits import FormState
from ui.form import Form
from ui.ideas.attempt import IdeaAttempt
from ui.ideas.bank import idea_names
from ui.ideas.building import Workbench
from ui.ideas.pictures import target_name, whole_panel
from ui.ideas.question import draw_question, plain
from ui.ideas.stills import centre, selectors, visible_marks
from ui.requests import Requests


def option_names(question):
    if question.spec.type == "point":
        return [target_name(option, place) for place, option in enumerate(question.options)]
    return list(ascii_lowercase[: len(question.options)])


def print_question(question, with_key):
    spec, names = question.spec, option_names(question)
    print(f"\n{question.name} ({spec.type}{', one or more' * question.takes_several})\n{question.summary}")
    if spec.picture:
        print("  (It has a picture.)")
    for number, prompt in enumerate(question.prompts, 1):
        print(f"  {number}. {plain(prompt.text)}" + f"  [{plain(prompt.feedback)}]" * with_key)
    for name, option in zip(names, question.options, strict=True):
        text = plain(option.text) if with_key or spec.type != "point" else ""
        print(f"  ({name}) {text}" + f"  [{plain(option.feedback)}]" * bool(with_key and option.feedback))
    if spec.type == "build":
        print(f"  Start: {question.problem.model_dump_json(include=set(spec.may_change))}")
    if with_key:
        print(f"  Answer: {' '.join(names[place] for place in question.key)}. {plain(question.why)}")


def verdict(question, given):
    """`given` is names of options, such as "c a b", or the changed fields of a build task."""
    if given is None:
        return "has no answer"
    names = option_names(question)
    try:
        if question.spec.type == "build":
            faults = question.faults(question.problem.replace(**given))
        else:
            faults = question.faults([names.index(name) for name in given.split()])
    except ValueError as error:
        return f"has an answer that cannot be read: {error}"
    key = " ".join(names[place] for place in question.key)
    return (
        f"is WRONG: {given}, and not {key}. {[fault.feedback for fault in faults]}" if faults else "is right"
    )


def print_parts(question):
    panel = whole_panel(question, question.problem)
    print(f"\n{question.name}: {type(panel).__name__}, tools {[tool.name for tool in panel.tools]}")
    for mark in visible_marks(panel):
        print("  at [{:.4g}, {:.4g}]".format(*centre(mark, panel.marks)), list(selectors(mark)))
    for place, trace in enumerate(getattr(panel, "traces", ())):
        print(f"  trace:{place}", trace.get("type"), trace.get("name"), trace.get("line"))
    form = Form(Workbench(question, question.problem), FormState(), Requests())
    if question.view.controls:
        question.view.controls(form)
    print("  controls:", {control.name: list(control.fields) for control in every(form.controls)})


@click.command(help=__doc__)
@click.argument("names", nargs=-1, required=True)
@click.option("--seed", default=0)
@click.option("--key", is_flag=True, help="Also print the answers and all feedback.")
@click.option("--parts", is_flag=True, help="List the marks, tools and controls that a question can name.")
@click.option(
    "--png", type=Path, help="Save screenshots of the questions that have a picture in this folder."
)
@click.option("--width", default=1200, help="Of the screenshots. A phone has 390.")
@click.option("--mark", type=click.File(), help="Mark a TOML file of answers, by name.")
def main(names, seed, key, parts, png, width, mark):
    names = [each for name in names for each in ([name] if "/" in name else idea_names(name, extras=True))]
    questions = [draw_question(name, seed) for name in names]
    answers = tomllib.loads(mark.read()) if mark else {}
    for question in questions:
        if mark:
            print(question.name, verdict(question, answers.get(question.name)))
        elif parts:
            print_parts(question)
        else:
            print_question(question, key)
    if png:
        pictured = [each.name for each in questions if each.spec.picture or each.spec.type == "build"]
        save_screenshots({name: IdeaAttempt(name, seed).header() for name in pictured}, png, width)


if __name__ == "__main__":
    main()
