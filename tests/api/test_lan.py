"""The link and the code that `serve --lan` prints. The network interfaces are made up."""

import click
import pytest
import segno
from ifaddr import IP, Adapter

from api import lan
from api.access import viewer_key
from api.server import announce


@pytest.fixture
def interfaces(monkeypatch):
    def having(**ips):
        adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in ips.items()]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)

    return having


def test_the_home_network_comes_before_virtual_ones(interfaces):
    interfaces(
        lo="127.0.0.1",
        docker0="172.17.0.1",
        vboxnet0="192.168.56.1",
        eth0="10.0.0.4",
        eth1=("fe80::1", 0, 2),
        wlan0="192.168.1.20",
    )
    assert lan.addresses() == ["192.168.1.20", "10.0.0.4", "192.168.56.1", "172.17.0.1"]


def test_lan_prints_the_link_its_code_and_a_viewers_link(interfaces, capsys):
    interfaces(lo="127.0.0.1", wlan0="192.168.1.20")
    announce(8000, "a&b", lan=True)
    here, tablet, *code, viewer = click.unstyle(capsys.readouterr().out).splitlines()
    link = "http://192.168.1.20:8000/?key=a%26b"
    assert here == "Open http://127.0.0.1:8000/?key=a%26b"
    assert tablet.endswith(link)
    assert viewer.endswith(f"http://192.168.1.20:8000/?key={viewer_key()}")

    # Each character is two modules, one over the other, and ink is the light colour.
    dark = [[glyph not in lit for glyph in line] for line in code for lit in ("█▀", "█▄")]
    modules = [list(map(bool, row)) for row in segno.make(link, micro=False).matrix_iter()]
    assert dark[: len(modules)] == modules


def test_with_no_network_it_says_so(interfaces, capsys):
    interfaces(lo="127.0.0.1")
    announce(8000, "key", lan=True)
    assert "on no network" in capsys.readouterr().out


def test_without_lan_only_this_computer_is_named(interfaces, capsys):
    interfaces(wlan0="192.168.1.20")
    announce(8000, "key", lan=False)
    assert capsys.readouterr().out == "Open http://127.0.0.1:8000/?key=key\n"
