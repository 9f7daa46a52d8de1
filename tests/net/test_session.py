"""A Session on a clock and a network that the test drives by hand."""

import json

import pytest
from twisted.internet import error
from twisted.internet.defer import Deferred, fail, succeed
from twisted.internet.testing import MemoryReactorClock, StringTransport
from twisted.python.failure import Failure

from aiplayer.client.accounts import offline
from aiplayer.client.address import Address
from aiplayer.client.auth.web import AuthError
from aiplayer.client.net.errors import JoinError
from aiplayer.client.net.session import Session
from aiplayer.client.options import Options
from aiplayer_protocol.connection import Connection, Role
from aiplayer_protocol.versions import by_name
from tests.support.scripted import Scripted

HOME, ELSEWHERE = Address("127.0.0.1", 25570), Address("127.0.0.1", 25571)
BANNED = {"translate": "multiplayer.disconnect.banned"}


class Server(Scripted):
    """The scripted server, at the far end of a connection that the session opened."""

    def __init__(self, factory, version):
        super().__init__(version)
        self.connection = Connection(self.version, Role.SERVER)
        self._transport, self._received = StringTransport(), []
        self._link = factory.buildProtocol(None)
        protocol = self._link._wrappedProtocol
        self.client = getattr(protocol, "client", protocol)  # a ping has no line around it
        self._link.makeConnection(self._transport)
        self.handshake = self.take("set_protocol")[0][1]

    def _read(self):
        self.connection.feed(self._transport.value())
        self._transport.clear()
        self._received += [(frame.name, frame.fields()) for frame in self.connection.frames()]

    def hang_up(self):
        self._link.connectionLost(Failure(error.ConnectionDone()))

    def kick(self, reason):
        if self.connection.state == "login":
            self.send("disconnect", reason=json.dumps(reason))
        else:
            self.send("kick_disconnect", reason=self.text(reason))
        self.hang_up()

    def transfer(self, address):
        self.send("transfer", host=address.host, port=address.port)
        self.hang_up()

    def tell_status(self, name, protocol):
        version = {"name": name, "protocol": protocol}
        self.send("server_info", response=json.dumps({"version": version}))


class Trial:
    def __init__(self, version="26.1", account=lambda: succeed(offline("Bot")), **options):
        self.reactor, self.clients = MemoryReactorClock(), []
        chosen = version and by_name(version)
        self.session = Session(
            self.reactor, HOME, account, chosen, Options(**options), self.clients.append
        )
        self.joined, self.ended = [], []
        self.session.ended.addBoth(self.ended.append)
        Deferred.fromCoroutine(self.session.join()).addBoth(self.joined.append)

    @property
    def calling(self):
        return [Address(host, port) for host, port, *_ in self.reactor.tcpClients]

    @property
    def refusal(self):
        (failure,) = self.joined
        assert failure.type is JoinError
        assert not self.calling and not self.reactor.getDelayedCalls()
        return str(failure.value)

    def answer(self, version="26.1"):
        return Server(self.reactor.tcpClients.pop()[2], version)

    def refuse(self, how=error.ConnectionRefusedError):
        self.reactor.tcpClients.pop()[2].clientConnectionFailed(None, Failure(how()))

    def wait(self, seconds):
        self.reactor.pump([1] * seconds)

    def seconds_until_call(self):
        start = self.reactor.seconds()
        while not self.calling and self.reactor.getDelayedCalls():
            self.wait(1)
        return self.reactor.seconds() - start

    def stay(self, server, seconds):
        for second in range(seconds):
            server.send("keep_alive", keepAliveId=second)
            self.wait(1)


def test_join_returns_once_the_bot_is_in_the_world():
    trial = Trial()
    server = trial.answer()
    assert trial.joined == []
    server.join()
    assert trial.joined == [None]
    assert trial.clients == [trial.session.client]
    assert trial.session.client.private


@pytest.mark.parametrize(
    ("how", "words"), [(error.ConnectionRefusedError, "refused"), (error.TimeoutError, "no answer")]
)
def test_a_first_connection_that_fails_is_not_tried_again(how, words):
    trial = Trial()
    trial.refuse(how)
    assert "127.0.0.1:25570" in trial.refusal
    assert words in trial.refusal


def test_a_kick_on_the_first_join_is_told_in_words():
    trial = Trial()
    trial.answer().kick({"translate": "multiplayer.disconnect.server_full"})
    assert trial.refusal == "Cannot join 127.0.0.1:25570 (logging in): The server is full."


@pytest.mark.parametrize(
    ("packet", "advice"),
    [
        ("unverified_username", "aiplayer login"),
        ("missing_public_key", "aiplayer login"),
        ("not_whitelisted", "/whitelist add"),
        ("name_taken", "--name of its own"),
        ("code_of_conduct", "accept_conduct"),
        ("transfer", "allow_transfer"),
    ],
)
def test_a_refusal_that_the_user_can_mend_says_how(packet, advice):
    trial = Trial()
    server = trial.answer()
    if packet in ("code_of_conduct", "transfer"):
        server.accept()
        server.send(packet, contents="Be kind.", host=ELSEWHERE.host, port=ELSEWHERE.port)
        server.hang_up()
    else:
        server.kick({"translate": f"multiplayer.disconnect.{packet}"})
    assert advice in trial.refusal


def test_an_account_that_fails_is_the_reason():
    trial = Trial(account=lambda: fail(AuthError("Run `aiplayer login`.")))
    assert trial.refusal == "Run `aiplayer login`."


def test_a_stalled_join_names_the_stage():
    trial = Trial()
    server = trial.answer()
    server.accept()
    trial.stay(server, 60)
    server.hang_up()
    assert "(configuration)" in trial.refusal
    assert "within 60 s" in trial.refusal


@pytest.mark.parametrize(
    ("advertised", "spoken"),
    [(("Paper 1.20.1", 763), "1.20.1"), (("27.1", 790), "26.2"), (("§4Asleep", -1), "26.2")],
)
def test_the_version_follows_the_status(advertised, spoken):
    trial = Trial(None)
    pinged = trial.answer()
    assert (pinged.handshake["nextState"], pinged.handshake["protocolVersion"]) == (1, 776)
    pinged.tell_status(*advertised)
    trial.answer(spoken).join()
    assert (trial.joined, trial.session.client.version.name) == ([None], spoken)


@pytest.mark.parametrize(
    "no_status",
    [
        lambda trial, server: server.hang_up(),
        lambda trial, server: trial.wait(5),
        lambda trial, server: server.send("server_info", response="[" * 5000),
    ],
    ids=["closed", "silent", "not a status"],
)
def test_without_a_status_the_newest_is_tried(no_status):
    trial = Trial(None)
    no_status(trial, trial.answer())
    trial.answer().hang_up()
    assert "did not tell its version, so 26.2 was tried" in trial.refusal


def test_an_older_server_is_refused_with_what_is_supported():
    trial = Trial(None)
    trial.answer().tell_status("§a1.12.2\n", 340)
    assert "1.12.2 (protocol 340)" in trial.refusal
    assert "1.18.2 to 26.2" in trial.refusal


def test_a_newer_server_that_refuses_us_gets_what_is_supported():
    trial = Trial(None)
    trial.answer().tell_status("27.1", 790)
    trial.answer().kick("Outdated client! Please use 27.1")
    for words in ("newer 27.1", "1.18.2 to 26.2", "--mc-version 27.1 --protocol 790"):
        assert words in trial.refusal
    assert "choose one with" not in trial.refusal  # none of them would be let in


def test_a_proxy_that_echoes_our_version_is_tried_with_the_one_its_kick_names():
    trial = Trial(None)
    trial.answer().tell_status("Velocity", 775)
    trial.answer().kick({"translate": "multiplayer.disconnect.incompatible", "with": ["1.20.4"]})
    assert trial.seconds_until_call() == 5
    trial.answer("1.20.4").join()
    assert trial.session.client.version.number == 765


def test_the_users_version_is_never_overruled():
    trial = Trial("26.1")
    trial.answer().kick("Outdated server! I'm still on 1.20.4")
    assert "--mc-version" in trial.refusal


def test_a_kick_after_registering_gets_one_more_try():
    trial = Trial(password="hunter2")
    trial.answer().kick("注册成功，请重新进入")
    assert trial.seconds_until_call() == 5
    trial.answer().kick("注册成功，请重新进入")
    assert "注册成功" in trial.refusal


def test_reconnecting_backs_off_until_a_steady_stay():
    trial = Trial()
    trial.answer().join().hang_up()
    assert trial.session.client is None
    delays = []
    for _ in range(7):
        delays.append(trial.seconds_until_call())
        trial.refuse()
    assert delays == [2, 5, 10, 20, 40, 60, 60]

    trial.seconds_until_call()
    trial.answer().join().kick("Kicked for flying")
    assert trial.seconds_until_call() == 60
    server = trial.answer().join()
    trial.stay(server, 61)
    server.hang_up()
    assert (trial.seconds_until_call(), trial.ended) == (2, [])


def test_a_server_that_restarts_without_a_status_is_joined_as_before():
    trial = Trial(None)
    trial.answer().tell_status("1.20.1", 763)
    trial.answer("1.20.1").join().hang_up()
    trial.seconds_until_call()
    trial.answer().hang_up()
    assert trial.answer("1.20.1").handshake["protocolVersion"] == 763


def test_a_ban_ends_the_session():
    trial = Trial()
    trial.answer().join().kick(BANNED)
    assert "banned" in trial.ended[0].reason
    assert not trial.reactor.getDelayedCalls()


def test_a_silent_server_is_left_then_cut_off_and_joined_again():
    trial = Trial()
    server = trial.answer().join()
    trial.stay(server, 100)
    trial.wait(28)
    assert trial.session.client.ready
    trial.wait(3)
    assert server._transport.disconnected
    server.hang_up()
    assert trial.seconds_until_call() == 2


def test_a_transfer_carries_cookies_and_outlasts_a_duplicate_login():
    trial = Trial(allow_transfer=True)
    first = trial.answer()
    first.accept()
    first.send("store_cookie", key="hub:ticket", value=b"42")
    first.transfer(ELSEWHERE)
    trial.answer().kick({"translate": "multiplayer.disconnect.duplicate_login"})
    assert (trial.seconds_until_call(), trial.calling) == (2, [ELSEWHERE])

    second = trial.answer()
    second.send("cookie_request", cookie="hub:ticket")
    assert second.take("cookie_response")[0][1]["value"] == b"42"
    assert (second.handshake["nextState"], second.handshake["serverPort"]) == (3, 25571)
    second.join()
    assert trial.joined == [None]


def test_when_the_new_server_stays_shut_the_bot_goes_back_without_its_cookies():
    trial = Trial(allow_transfer=True)
    first = trial.answer().join()
    first.send("store_cookie", key="hub:ticket", value=b"42")
    first.transfer(ELSEWHERE)
    for _ in range(3):
        assert trial.calling == [ELSEWHERE]
        trial.refuse()
        trial.seconds_until_call()
    assert trial.calling == [HOME]
    home = trial.answer()
    home.send("cookie_request", cookie="hub:ticket")
    assert (home.handshake["nextState"], home.take()[0][1]["value"]) == (2, None)


def test_a_loop_of_transfers_ends():
    trial = Trial(allow_transfer=True)
    for _ in range(6):
        trial.answer().join().transfer(HOME)
    assert "transferred more than 5 times" in trial.ended[0].reason
    assert not trial.calling


def test_a_transfer_is_not_followed_unless_allowed():
    trial = Trial()
    trial.answer().join().transfer(ELSEWHERE)
    assert "not allowed" in trial.ended[0].reason
    assert not trial.calling


def test_leaving_ends_once_the_connection_has_closed():
    trial = Trial()
    server = trial.answer().join()
    trial.session.leave()
    assert (server._transport.disconnecting, trial.ended) == (True, [])
    server.hang_up()
    trial.session.leave()
    assert [closed.reason for closed in trial.ended] == ["The bot left."]
    assert not trial.reactor.getDelayedCalls()


@pytest.mark.parametrize(
    "reach",
    [
        lambda trial: None,
        lambda trial: trial.answer(),
        lambda trial: trial.answer().tell_status("26.1", 775),
        lambda trial: (trial.answer().tell_status("26.1", 775), trial.answer().join().hang_up()),
    ],
    ids=["connecting to ping", "pinging", "connecting", "backing off"],
)
def test_leaving_between_connections_ends_at_once(reach):
    trial = Trial(None)
    reach(trial)
    trial.session.leave()
    assert [closed.reason for closed in trial.ended] == ["The bot left."]
    assert len(trial.joined) == 1
    assert not trial.reactor.getDelayedCalls()


@pytest.mark.parametrize(("second_answer", "chosen"), [(775, "26.1"), (766, "1.20.6")])
def test_a_server_that_names_a_range_is_asked_again_as_its_newest(second_answer, chosen):
    trial = Trial(version=None)
    trial.answer().tell_status("1.20.5-26.1", 766)
    again = trial.answer()
    assert again.handshake["protocolVersion"] == 775
    again.tell_status("1.20.5-26.1", second_answer)
    trial.answer(chosen).join()
    assert (trial.joined, trial.session.client.version.name) == ([None], chosen)
