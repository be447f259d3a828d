"""`casino --phone`. The networks here are made up, and only loopback is listened on."""

import io
import socket
import sys

import ifaddr
import pytest

from casino_web.cli import main, serve
from casino_web.cli.network import choose_address, home_addresses
from casino_web.engine import Refused
from tests.processes import Client, port_of, running, start, stop

needs_a_second_loopback = pytest.mark.skipif(
    sys.platform == "darwin", reason="macOS has no 127.0.0.2 unless it is set up"
)


@pytest.fixture
def networks(monkeypatch):
    def have(**addresses):
        adapters = [
            ifaddr.Adapter(
                name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("::1", 0, 0), 64, name)]
            )
            for name, ip in {"lo": "127.0.0.1", **addresses}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return have


def test_only_private_networks_are_offered_and_the_likeliest_first(networks):
    networks(vpn="10.8.0.2", unplugged="169.254.3.3", public="8.8.4.4", wifi="192.168.1.5")
    assert list(home_addresses().items()) == [("192.168.1.5", "wifi"), ("10.8.0.2", "vpn")]


def test_one_address_is_taken_without_a_question(networks, capsys):
    networks(wifi="192.168.1.5")
    assert (choose_address(), capsys.readouterr().out) == ("192.168.1.5", "")


def test_several_are_listed_and_the_user_chooses(networks, monkeypatch, capsys):
    networks(vpn="10.8.0.2", wifi="192.168.1.5")
    keyboard = io.StringIO("7\n2\n")
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)
    assert choose_address() == "10.8.0.2"
    assert "1  192.168.1.5  (wifi)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("addresses", "says"),
    [({}, "no home network"), ({"a": "10.0.0.2", "b": "10.0.1.2"}, "several")],
)
def test_with_none_or_nobody_to_choose_it_says_so_and_stays_on_this_machine(
    networks, monkeypatch, capsys, addresses, says
):
    networks(**addresses)
    served = []
    monkeypatch.setattr(
        serve, "_serve", lambda found, *_: served.extend(s.getsockname() for s in found)
    )
    assert main(["--phone", "--port", "0"]) == 0
    out = capsys.readouterr().out
    assert (says in out, "--host ADDRESS" in out) == (True, True)
    assert [host for host, _ in served] == ["127.0.0.1"]


@needs_a_second_loopback
@pytest.mark.long
def test_it_serves_this_machine_and_the_network_and_prints_a_code():
    process = start("--phone", "--host", "127.0.0.2")
    try:
        port = port_of(process)
        assert f"http://127.0.0.2:{port}/" in process.stdout.readline()
        assert "▄▄▄▄▄" in process.stdout.readline() + process.stdout.readline()
        laptop, phone = Client(port), Client(port)
        phone.connection.host = "127.0.0.2"
        assert f"http://127.0.0.2:{port}/phone/" in laptop.look("/phone")
        assert "What shall we play?" in phone.look("/")
        laptop.connection.close()
        phone.connection.close()
    finally:
        stop(process)


@pytest.mark.long
@needs_a_second_loopback
def test_without_the_flag_it_listens_on_one_address():
    with running() as port, pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", port), timeout=5)


def test_serving_every_address_answers_phones_but_not_other_sites(monkeypatch):
    apps = []

    def create_server(app, **options):
        apps.append(app)
        raise Refused("That is far enough.")

    # The socket stays on loopback, whatever address is asked for.
    monkeypatch.setattr(serve, "_listen", lambda *_: socket.create_server(("127.0.0.1", 0)))
    monkeypatch.setattr("waitress.server.create_server", create_server)
    main(["--host", "0.0.0.0"])
    hosts = "192.168.1.5:8021", f"{socket.gethostname()}:8021", "192.168.1.5.example"
    statuses = [apps[0].test_client().get("/", headers={"Host": h}).status_code for h in hosts]
    assert statuses == [200, 200, 400]
