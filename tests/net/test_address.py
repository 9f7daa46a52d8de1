import random

import pytest

from aiplayer.client.address import Address, AddressError, parse_address


@pytest.mark.parametrize(
    ("pasted", "host", "port"),
    [
        ("play.example.org", "play.example.org", 25565),
        ("  Play.Example.org:25570\r\n", "play.example.org", 25570),
        ("play.example.org ： 25570", "play.example.org", 25570),
        ("１９２。１６８。１。５：５４３２１", "192.168.1.5", 54321),
        ("minecraft://play.example.org:1/", "play.example.org", 1),
        ("https://play.example.org/", "play.example.org", 25565),
        ("“play.example.org.”", "play.example.org", 25565),
        ("[::1]:25570", "::1", 25570),
        ("[2001:DB8:0::1]", "2001:db8::1", 25565),
        ("2001:db8::1", "2001:db8::1", 25565),
        ("例え.テスト", "xn--r8jz45g.xn--zckzah", 25565),
        ("my_server", "my_server", 25565),
    ],
)
def test_addresses_are_read_as_people_paste_them(pasted, host, port):
    assert parse_address(pasted) == Address(host, port)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("", "host is missing"),
        (":25565", "host is missing"),
        ("host:", "port"),
        ("host:0", "port"),
        ("host:65536", "port"),
        ("host:abc", "port"),
        ("25565", "localhost:25565"),
        ("192.168.1", "four numbers"),
        ("192.168.1.256", "four numbers"),
        ("a..b", "empty"),
        ("two words", "neither"),
        ("host:1:2", "neither"),
        ("host/path", "neither"),
        ("x" * 2000, "too long"),
    ],
)
def test_what_is_no_address_is_refused_with_the_cause(pasted, cause):
    with pytest.raises(AddressError, match=cause):
        parse_address(pasted)


@pytest.mark.parametrize(
    "host", ["localhost", "127.0.0.1", "::1", "0.0.0.0", "192.168.0.9", "::ffff:192.168.1.2"]
)
def test_this_machine_and_the_home_routers_network_are_private(host):
    assert (Address(host).private, Address(host).public) == (True, False)


@pytest.mark.parametrize(
    "host",
    [
        *("10.1.2.3", "100.100.1.1", "172.31.0.1", "fd00::1", "169.254.0.9", "fe80::1"),
        *("ollama", "nas.local", "box.home.arpa", "host.docker.internal"),
    ],
)
def test_a_vpn_or_an_inner_name_is_neither_private_nor_public(host):
    assert (Address(host).private, Address(host).public) == (False, False)


@pytest.mark.parametrize(
    "host",
    [
        *("8.8.8.8", "172.32.0.1", "::ffff:8.8.8.8", "localhost.example", "a.local.example"),
        *("134744072", "0x08080808"),  # 8.8.8.8, as resolvers also take it
        *("198.18.0.5", "198.19.255.1", "240.0.0.1", "2001::1"),  # from a proxy or a tunnel
    ],
)
def test_other_hosts_are_public(host):
    assert (Address(host).private, Address(host).public) == (False, True)


def test_any_text_is_refused_in_one_line_or_prints_back_as_the_same_address():
    rng = random.Random(1)
    pieces = [*"ab1.:[]/ -%：。\n\x00\ud800é例", "::", "25565", "127.0.0.1", "minecraft://"]
    accepted = 0
    for _ in range(3000):
        try:
            address = parse_address("".join(rng.choices(pieces, k=rng.randint(1, 6))))
        except AddressError as error:
            assert str(error).isprintable()
        else:
            accepted += 1
            assert str(address).isprintable()
            assert parse_address(str(address)) == address
    assert accepted > 100
