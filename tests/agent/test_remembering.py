"""What outlasts a restart. A restart here closes nothing, as a kill would not."""

import json
import sqlite3
from contextlib import closing, redirect_stderr
from io import StringIO

import pytest
from typer.testing import CliRunner

from aiplayer.cli.main import app
from aiplayer.jobs.task import Outcome
from aiplayer.memory.store import EntryKey, Memory
from aiplayer.runners.lockstep_session import BOT, LockstepSession
from tests.support.portals import change_dimension
from tests.support.rehearsals import TREE, DrawnRehearsal


def memory_command(folder, *words):
    return CliRunner().invoke(app, ["memory", *words, "--data-dir", str(folder)])


def kinds_in(folder):
    with closing(Memory(folder)) as memory:
        return [entry.kind for entry in memory.entries() if entry.scope.startswith("world")]


def test_a_protected_zone_survives_a_restart(minds):
    rehearsal = DrawnRehearsal(*TREE, mind=minds())
    assert "within 16 of 0 64 0" in rehearsal.ask("protect here")
    rehearsal.restart(minds())
    rehearsal.whisper("get a log")
    rehearsal.run(400)
    assert rehearsal.sandbox.changes(BOT) == []
    rehearsal.ask("stop")
    rehearsal.ask("unprotect here")
    assert rehearsal.order("get a log").outcome is Outcome.DONE


def test_an_unfinished_order_goes_on_and_is_not_delivered_twice(minds, tmp_path):
    rehearsal = DrawnRehearsal(*TREE, give={"torch": 6}, mind=minds())
    rehearsal.owner.fill_inventory(free_slots=1)
    rehearsal.whisper("给我三个火把和两个原木")
    rehearsal.until(lambda: rehearsal.report.delivered)
    rehearsal.until(lambda: +rehearsal.agent.task.goods.delivered)
    rehearsal.run(1)
    assert len(rehearsal.report.delivered) == 1
    rehearsal.restart(minds())
    rehearsal.owner.fill_inventory(free_slots=5)
    rehearsal.until(lambda: rehearsal.finished)
    assert rehearsal.report.delivered == {"torch": 3, "oak_log": 2}
    assert any(said.startswith("继续：") for said in rehearsal.owner.heard)
    assert "order" not in kinds_in(tmp_path)


@pytest.mark.parametrize("later", [{"resumes": False}, {"owners": ["Other"]}, {"name": "Second"}])
def test_an_order_waits_for_a_visit_that_may_resume_it(minds, later):
    rehearsal = DrawnRehearsal(*TREE, mind=(first := minds()))
    rehearsal.ask("get 2 logs")
    first.agent.break_off()
    rehearsal.restart(minds(**later))
    assert not rehearsal.agent.tasks
    rehearsal.restart(minds())
    assert [task.text for task in rehearsal.agent.tasks] == ["get 2 logs"]


def test_a_stopped_order_is_not_resumed(minds):
    rehearsal = DrawnRehearsal(*TREE, mind=minds())
    rehearsal.ask("get 2 logs")
    rehearsal.ask("stop")
    rehearsal.restart(minds())
    assert not rehearsal.agent.tasks


def test_worlds_are_never_mixed(minds):
    DrawnRehearsal(seed=1, mind=minds()).ask("this is home")
    assert "no place called" in DrawnRehearsal(seed=2, mind=minds()).order("go to home").message
    assert DrawnRehearsal(seed=1, mind=minds()).order("go to home").outcome is Outcome.DONE


def test_an_owner_lists_corrects_and_deletes_by_whisper(minds, tmp_path):
    rehearsal = DrawnRehearsal(mind=minds())
    rehearsal.ask("call this place pond")
    assert "place pond: 0, 64, 0" in rehearsal.ask("memory")
    assert "no value" in rehearsal.ask("memory set pond 7")
    rehearsal.ask("memory set pond 7 64 -3")
    rehearsal.order("go to the pond")
    assert rehearsal.report.position == pytest.approx((7.5, 64, -2.5), abs=1.6)
    assert "Forgotten" in rehearsal.ask("memory forget pond")
    assert kinds_in(tmp_path) == []


def test_a_correction_that_fits_several_entries_changes_none(minds):
    rehearsal = DrawnRehearsal(margin=8, mind=minds())
    for name in ("pond", "farm"):
        rehearsal.ask(f"call this place {name}")
    assert "give the number" in rehearsal.ask("memory set place 7 64 -3")
    assert rehearsal.agent.actor.landmarks.places == {"pond": (0, 64, 0), "farm": (0, 64, 0)}


def test_a_playing_bot_heeds_the_command_line(minds, tmp_path):
    rehearsal = DrawnRehearsal(*TREE, mind=minds())
    rehearsal.ask("protect here")
    task = rehearsal.commands.order("get a log", "Owner")
    number = {
        e["kind"]: str(e["id"]) for e in json.loads(memory_command(tmp_path, "--json").stdout)
    }
    assert memory_command(tmp_path, "set", number["zone"], "30").exit_code == 0
    assert memory_command(tmp_path, "forget", number["order"], "999").exit_code == 2
    rehearsal.run(21)
    assert (task.outcome, rehearsal.agent.actor.landmarks.zones) == (None, {(0, 64, 0): 30})
    assert memory_command(tmp_path, "forget", number["order"]).exit_code == 0
    rehearsal.run(21)
    assert task.outcome is Outcome.STOPPED


def test_options_may_come_before_the_subcommand(minds, tmp_path):
    minds().memory.write({EntryKey("world", "place", "home"): (1, 64, 2)})
    words = ["memory", "--json", "--data-dir", str(tmp_path), "list", "places"]
    [entry] = json.loads(CliRunner().invoke(app, words).stdout)
    assert entry["value"] == [1, 64, 2]


def test_two_bots_share_zones_and_keep_their_own_orders(minds):
    one = DrawnRehearsal(*TREE, mind=minds())
    one.ask("get 2 logs")
    other = LockstepSession(one.sandbox, minds(name="Second"))
    other.commands.order("protect 0 64 0", "Owner")
    one.run(21)
    assert one.agent.actor.landmarks.zones == {(0, 64, 0): 16}
    assert (len(one.agent.tasks), len(other.agent.tasks)) == (1, 0)


def test_with_a_full_disk_it_says_so_plays_on_and_saves_later(minds, tmp_path):
    rehearsal = DrawnRehearsal(give={"dirt": 1}, mind=(mind := minds()))
    mind.memory._db.execute("PRAGMA query_only = ON")
    assert "may be gone after a restart" in rehearsal.ask("protect here")
    assert rehearsal.order("give me a dirt").outcome is Outcome.DONE
    mind.memory._db.execute("PRAGMA query_only = OFF")
    rehearsal.run(250)
    assert kinds_in(tmp_path) == ["zone", "grant"]


def test_commands_are_answered_in_the_language_that_the_owner_uses(minds):
    rehearsal = DrawnRehearsal(mind=minds())
    rehearsal.ask("你在哪")
    rehearsal.restart(minds())
    assert rehearsal.ask("location") == "我在 0 64 0。"
    assert rehearsal.ask("where are you") == rehearsal.ask("location") == "I am at 0 64 0."


def test_an_owners_usual_amount_fills_in_a_vague_order(minds):
    rehearsal = DrawnRehearsal(give={"torch": 64}, mind=minds())
    for order in ("5 torches", "5 torches", "a torch"):
        rehearsal.order(order)
    rehearsal.restart(minds())
    assert rehearsal.order("some torches").message.startswith("Delivered 5 torches")


def entry_of(folder, kind):
    with closing(Memory(folder)) as memory:
        return memory.entries(kind=kind)[0]


def test_an_order_deleted_elsewhere_is_not_written_back_with_its_progress(minds, tmp_path):
    rehearsal = DrawnRehearsal(*TREE, mind=minds())
    rehearsal.ask("get 4 logs")
    task = rehearsal.agent.task
    memory_command(tmp_path, "forget", str(entry_of(tmp_path, "order").id))
    rehearsal.owner.move_to((-3.5, 64, 0.5))
    rehearsal.run(40)
    assert task.outcome is Outcome.STOPPED
    assert "order" not in kinds_in(tmp_path)


def test_an_order_corrected_elsewhere_is_carried_out_as_corrected(minds, tmp_path):
    rehearsal = DrawnRehearsal(*TREE, give={"torch": 3}, mind=minds())
    rehearsal.ask("get 4 logs")
    entry = entry_of(tmp_path, "order").to_json()
    value = json.dumps(entry["value"] | {"goals": [["torch", 2]]})
    memory_command(tmp_path, "set", str(entry["id"]), value)
    rehearsal.until(lambda: rehearsal.finished)
    assert rehearsal.report.delivered == {"torch": 2}


def test_a_chest_deleted_elsewhere_stays_so_and_what_is_unsaved_is_kept(minds, tmp_path):
    rehearsal = DrawnRehearsal("C", {"C": "chest"}, mind=minds())
    rehearsal.ask("chest allow 2 64 0")
    memory_command(tmp_path, "forget", str(entry_of(tmp_path, "chest").id))
    marks = rehearsal.agent.actor.landmarks
    marks.chests[2, 64, 0], marks.places["pond"] = {"dirt": 1}, (1, 64, 1)
    rehearsal.run(21)
    assert (marks.chests, kinds_in(tmp_path)) == ({}, ["place"])


def test_a_zone_is_heeded_while_nothing_can_be_saved(minds, tmp_path):
    rehearsal = DrawnRehearsal(*TREE, mind=minds())
    DrawnRehearsal(mind=minds(name="Second")).ask("protect here")
    with closing(sqlite3.connect(tmp_path / "memory.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        rehearsal.whisper("get a log")
        rehearsal.run(5)
        assert rehearsal.agent.actor.landmarks.zones


def test_no_secret_and_no_broken_character_reaches_the_memory(minds, tmp_path):
    rehearsal = DrawnRehearsal(*TREE, mind=minds(login_password="hunter22"))
    rehearsal.commands.order("call this place hunter22")
    rehearsal.commands.order("get 2 logs\udcff for hunter22")
    rehearsal.run(2)
    assert sorted(kinds_in(tmp_path)) == ["order", "place"]
    assert "hunter22" not in memory_command(tmp_path, "list", "--json").output


def test_why_it_failed_is_about_the_last_failure(minds):
    rehearsal = DrawnRehearsal(mind=minds())
    failed = rehearsal.order("get a blaze rod")
    rehearsal.order("recall")
    assert rehearsal.ask("why did it fail?").startswith(f"Run {failed.id} failed")


def test_an_order_goes_along_into_another_dimension(minds, tmp_path):
    rehearsal = DrawnRehearsal(give={"torch": 3}, margin=8, mind=minds())
    for words in ("get 2 torches", "pause"):
        rehearsal.commands.order(words, "Owner")
    change_dimension(rehearsal)
    rehearsal.run(40)
    assert kinds_in(tmp_path) == ["order"]
    assert (
        entry_of(tmp_path, "order").scope == f"world localhost {rehearsal.client.world.hashed_seed}"
    )
    rehearsal.restart(minds())
    rehearsal.ask("resume")
    rehearsal.until(lambda: not rehearsal.agent.tasks)
    assert (rehearsal.report.delivered, kinds_in(tmp_path)) == ({"torch": 2}, [])


def test_another_bots_writes_do_not_break_in_on_the_work(minds):
    first, second = DrawnRehearsal(*TREE, mind=minds()), DrawnRehearsal(mind=minds(name="Second"))
    first.ask("get 4 logs")
    routine = first.agent.actor.routine
    second.ask("this is home")
    first.run(21)
    assert "home" in first.agent.actor.landmarks.places
    assert first.agent.actor.routine is routine


def test_two_bots_in_one_process_keep_their_own_logs(minds, tmp_path):
    minds(name="Second")
    DrawnRehearsal(margin=8, mind=minds(login_password="hunter22")).ask("hunter22")
    assert "***" in (tmp_path / "logs" / "player.log").read_text(encoding="utf-8")
    assert not (tmp_path / "logs" / "Second" / "player.log").exists()


def test_a_record_that_cannot_be_begun_leaves_only_its_number_and_the_work_is_done(minds, tmp_path):
    resource = pytest.importorskip("resource")
    rehearsal = DrawnRehearsal(give={"torch": 3}, margin=8, mind=minds())
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        with redirect_stderr(StringIO()):  # pytest's capture is a file too
            task = rehearsal.order("get 2 torches")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert task.outcome is Outcome.DONE
    assert [path.name for path in (tmp_path / "runs").iterdir()] == ["1"]


def test_what_an_order_left_in_a_furnace_is_fetched_after_a_restart(minds):
    gifts = {"raw_iron": 2, "coal": 1, "furnace": 1, "stone_pickaxe": 1}
    rehearsal = DrawnRehearsal(give=gifts, mind=minds())
    rehearsal.whisper("get 2 iron ingots")
    rehearsal.until(lambda: rehearsal.agent.actor.landmarks.loads)
    rehearsal.run(40)
    assert "raw_iron" not in rehearsal.report.inventory
    rehearsal.restart(minds())
    rehearsal.until(lambda: rehearsal.finished)
    assert rehearsal.report.delivered == {"iron_ingot": 2}
    assert rehearsal.report.inventory == {"furnace": 1, "stone_pickaxe": 1}
