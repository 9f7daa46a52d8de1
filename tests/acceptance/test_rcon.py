"""The acceptance command's console and its reading of inventories, on a loopback mock."""

import socket
import struct
import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress

import pytest

from aiplayer.client.address import Address
from tests.acceptance.inventory import read_inventory
from tests.acceptance.rcon import Rcon, RconError
from tests.conftest import TESTS


def packet(request, kind, body):
    return struct.pack("<iii", len(body) + 10, request, kind) + body + b"\0\0"


def as_vanilla(link, answers):
    """One request to a read, and answers cut at 4096 bytes."""
    while data := link.recv(1460):
        size, request, kind = struct.unpack_from("<iii", data)
        if size != len(data) - 4:
            return
        text = data[12:-2].decode()
        if kind == 3:
            link.sendall(packet(request if text == "sesame" else -1, 2, b""))
            continue
        if text == "ignored":  # as Pumpkin treats an empty answer
            continue
        answer = answers.get(text, "Unknown command").encode()
        for start in range(0, len(answer) or 1, 4096):
            link.sendall(packet(request, 0, answer[start : start + 4096]))


@contextmanager
def console(behaviour=as_vanilla, **answers):
    def serve():
        with suppress(OSError), listener.accept()[0] as link:
            behaviour(link, answers)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield Address(*listener.getsockname())


def test_answers_come_whole_and_in_their_turn():
    answers = {"long": "石" * 5000, "exact": "x" * 4096, "silent": "", "short": "§aok\x1b[0m"}
    with console(**answers) as address, closing(Rcon(address, "sesame")) as rcon:
        assert {command: rcon.run(command) for command in answers} == {**answers, "short": "ok"}
        assert (rcon.run("ignored"), rcon.run("short")) == ("", "ok")


@pytest.mark.parametrize(
    ("behaviour", "words"),
    [
        (as_vanilla, "password was refused"),
        (lambda link, _: link.recv(1460), "hung up"),
        (lambda link, _: link.recv(1460) and link.sendall(b"HTTP/1.1 400\r\n\r\n"), "not RCON"),
    ],
)
def test_a_failed_login_names_its_cause_and_not_the_password(behaviour, words):
    with console(behaviour) as address, pytest.raises(RconError, match=words) as failed:
        Rcon(address, "hunter2")
    assert "hunter2" not in str(failed.value)


@pytest.mark.parametrize(
    ("password", "scenario", "status", "words"),
    [("", "dirt", 2, "RCON_PASSWORD"), ("x", "mud", 2, "dirt"), ("x", "dirt", 3, "refused")],
)
def test_the_command_stops_early_with_one_line(password, scenario, status, words, monkeypatch):
    monkeypatch.setenv("RCON_PASSWORD", password)
    with console() as address:
        arguments = [str(address), "--rcon-port", str(address.port), scenario]
        command = [sys.executable, "-m", "tests.acceptance", *arguments]
        done = subprocess.run(command, cwd=TESTS.parent, capture_output=True, encoding="utf-8")
    [line] = done.stderr.splitlines()
    assert done.returncode == status
    assert words in line


@pytest.mark.parametrize(
    "data",
    [
        # Up to 1.20.4
        """{Pos: [0.5d, 64.0d, 0.5d], UUID: [I; 1, -2, 3, 4], Inventory: [
        {Slot: 0b, id: "minecraft:dirt", Count: 64b}, {Slot: 1b, id: "minecraft:dirt", Count: 1b},
        {Slot: 2b, id: "minecraft:shulker_box", Count: 1b, tag: {display: {Name: '{"text":"]}"}'},
         BlockEntityTag: {Items: [{Slot: 0b, id: "minecraft:diamond", Count: 9b}]}}}],
        EnderItems: [{Slot: 0b, id: "minecraft:gold_ingot", Count: 2b}]}""",
        # From 1.20.5
        r"""{SelectedItem: {id: "minecraft:dirt", count: 64}, Inventory: [
        {count: 64, Slot: 0b, id: "minecraft:dirt"}, {count: 1, Slot: 1b, id: "minecraft:dirt"},
        {components: {"minecraft:custom_name": "\"Inventory: [", "minecraft:container":
         [{slot: 0, item: {id: "minecraft:diamond", count: 9}}]}, id: "minecraft:shulker_box"}],
        recipeBook: {recipes: ["minecraft:stick", <...>]}}""",
    ],
)
def test_only_the_players_own_stacks_are_counted(data):
    answer = f"[Admin] Steve has the following entity data: {data}"
    assert read_inventory(answer) == {"dirt": 65, "shulker_box": 1}


def test_an_empty_inventory_differs_from_none():
    assert read_inventory("Steve has the following entity data: {Inventory: []}") == {}
    with pytest.raises(ValueError, match="No entity was found"):
        read_inventory("No entity was found")
