"""What every job in the registry must do. A new job needs a Trial in its capability's tests."""

import random
from contextlib import closing
from functools import cache
from tempfile import TemporaryDirectory

import pytest

from aiplayer.agent.replies.formatter import Replies
from aiplayer.capabilities import REGISTRY
from aiplayer.planning.guard import Scene, guard_actions
from aiplayer.planning.guard.safety import needs_a_hint
from aiplayer.planning.parser.grammar import grammar_of
from aiplayer.planning.parser.parse import ParseContext, parse
from aiplayer.skills.failure import Failure, Reason
from aiplayer_world.gamedata import load
from aiplayer_world.landmarks import Landmarks
from tests.support.rehearsals import mind_in
from tests.support.trials import begin, go_on, trials_of, world_of

TRIALS = {trial.job.action: trial for each in REGISTRY for trial in trials_of(each)}
STOPS = 3
every_job = pytest.mark.parametrize("action", REGISTRY.all_jobs)
both_languages = pytest.mark.parametrize("language", ["en", "zh"])


@cache
def undisturbed(action):
    """The ticks that the trial takes, the world that it leaves, and the task with its actor."""
    with TemporaryDirectory() as folder, closing(mind_in(folder)) as core:
        bot, task = begin(TRIALS[action], core)
        ticks = go_on(TRIALS[action], bot)
        return ticks, world_of(bot), task, bot.agent.actor


@every_job
def test_it_leaves_the_world_that_its_trial_expects(action):
    _, world, task, _ = undisturbed(action)
    assert (task.outcome, world["violations"]) == ("done", []), task.message
    for key, expected in TRIALS[action].leaves.items():
        found = world[key]
        if expected and isinstance(expected, dict):
            found = {name: found.get(name, 0) for name in expected}
        assert found == expected, key


@every_job
@both_languages
def test_its_examples_parse(action, language):
    """A job that only plans ask for, such as `gather_tree`, is ordered by another of its kind."""
    job = REGISTRY.all_jobs[action]
    alike = [name for name, other in REGISTRY.all_jobs.items() if other.kind == job.kind]
    ordered = next(name for name in (action, *alike) if REGISTRY.examples(name, language))
    for text in REGISTRY.examples(ordered, language):
        intent = parse(text, load(775), REGISTRY, ParseContext(places=("home",)))
        assert (intent.jobs[0].action, intent.language) == (ordered, language), text
        assert intent.to_json()["jobs"][0] == job.kind, text


@every_job
def test_a_model_may_plan_it_only_for_an_order_that_hints_at_it(action):
    """But for the jobs that walk, get, fetch or store, whose details the guard checks."""
    job, grammar = TRIALS[action].job, grammar_of(REGISTRY)
    if action in REGISTRY.jobs and needs_a_hint(job):
        assert any(action in hint.jobs for hint in grammar.hints)
        assert not grammar.hints_at(action, "do something useful")


@every_job
@both_languages
def test_its_texts_render(action, language):
    _, _, task, actor = undisturbed(action)
    replies = Replies(actor.data, language)
    texts = (
        replies.accepted(task, ahead=1),
        replies.status(task, actor),
        replies.succeeded(task, actor),
        replies.failed(task, Failure(Reason.TIME), actor),
    )
    for text in texts:
        assert not {"{", "}", "_"} & set(text) and "None" not in text
        assert any("一" <= letter <= "鿿" for letter in text) == (language == "zh"), text


@every_job
def test_the_guard_refuses_it_in_a_zone_if_and_only_if_it_is_to_change_blocks(action):
    job = TRIALS[action].job

    def faults(zones):
        scene = Scene(load(775), REGISTRY, position=(0, 64, 0), landmarks=Landmarks(zones=zones))
        return {error.message for error in guard_actions([job], [], scene).report.errors}

    assert job.effects().kinds
    refused = {"that is in a protected zone"} if job.effects().areas else set()
    assert faults({(0, 64, 0): 40}) - faults({}) == refused


@every_job
def test_past_the_guard_it_still_changes_nothing_in_a_zone(action, minds):
    bot, _ = begin(TRIALS[action], minds(), "msg Bot protect 0 64 0 radius 20")
    assert list(bot.agent.actor.landmarks.zones.values()) == [20]
    go_on(TRIALS[action], bot, 900)
    touched = bot.sandbox.player("Bot").edits  # also what it has put back since
    assert [(x, y, z) for x, y, z in touched if max(abs(x), abs(z)) <= 20] == []


@every_job
@pytest.mark.parametrize("how", ["killed", "closed"])
@pytest.mark.parametrize("stop", range(STOPS))
def test_stopped_saved_and_restored_it_ends_with_the_same_world(action, how, stop, minds, tmp_path):
    """One stop in each third of the work."""
    trial, (ticks, world, *_) = TRIALS[action], undisturbed(action)
    at = 1 + int((stop + random.Random(f"{action} {how} {stop}").random()) / STOPS * (ticks - 1))
    bot, _ = begin(trial, core := minds() if how == "killed" else mind_in(tmp_path))
    go_on(trial, bot, at)
    if how == "closed":
        core.close()
    bot.link.cut()
    bot.sandbox.tick()
    bot.restart(minds())
    bot.run(40)
    go_on(trial, bot)
    # Cut off with goods in the air, it cannot know who picked them up, and has to ask.
    asked = [t for t in bot.finished if t.last_failure and t.last_failure.reason is Reason.ASTRAY]
    assert bot.finished and all(t.outcome == "done" or t in asked for t in bot.finished), at
    assert world_of(bot) == world, at
