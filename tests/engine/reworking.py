from engine.working import evaluate


def rework(lines, overrides):
    """Every line's value when the overridden ones are taken as given and carried forward."""
    values = dict(overrides)
    for line in lines:
        if line.name not in overrides:
            values[line.name] = evaluate(line.expression, values)
    return values
