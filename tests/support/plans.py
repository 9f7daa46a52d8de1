"""Reading the resolver's plans in a test."""


def outline(plan):
    return [(step.action, step.item, step.count) for step in plan.steps]
