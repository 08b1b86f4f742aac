import ifaddr
import pytest

from homeroom.web.addresses import addresses
from homeroom.web.drawing.painter import Painter


def machine(monkeypatch, *names_and_ips):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in names_and_ips]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.case("C12")
@pytest.mark.parametrize(
    ("vpn", "container", "wifi"),
    [
        ("tun0", "docker0", "wlp3s0"),
        ("utun4", "bridge100", "en0"),
        ("WireGuard Tunnel", "Hyper-V Virtual Ethernet Adapter", "Intel(R) Wi-Fi 6 AX201 160MHz"),
        ("TAP-Windows Adapter V9", "Microsoft Wi-Fi Direct Virtual Adapter", "Realtek Wireless LAN 802.11ac"),
    ],
)
def test_the_invite_opens_on_the_wifi_address_and_offers_the_others(table, monkeypatch, vpn, container, wifi):
    machine(monkeypatch, ("lo", "127.0.0.1"), (vpn, "10.8.0.2"), (container, "172.17.0.1"), (wifi, "192.168.1.23"))
    found = addresses("0.0.0.0", 8994, None, came_by="http://localhost:8994")
    assert [one.url for one in found] == [
        f"http://{ip}:8994" for ip in ("192.168.1.23", "10.8.0.2", "172.17.0.1", "127.0.0.1")
    ]
    paint = Painter(table.live.game, found)
    paint.open("invite")
    before, opened = paint(table.view()).split(r"name=\"invite-address\" open")
    assert ("/join/" in before, opened.index("192.168.1.23:8994/join/") < opened.index("10.8.0.2:8994/join/")) == (
        False,
        True,
    )


def test_only_the_address_listened_on_is_offered_and_a_public_one_comes_first(monkeypatch):
    machine(monkeypatch, ("lo", "127.0.0.1"), ("wlan0", "192.168.1.23"))
    assert [one.url for one in addresses("127.0.0.1", 80, "https://table.example")] == [
        "https://table.example",
        "http://127.0.0.1:80",
    ]


@pytest.mark.case("C22")
@pytest.mark.parametrize("other", [("en0", "192.0.0.2"), ("en7", "10.0.0.5"), ("en10", "172.20.10.2")])
def test_a_macs_own_network_comes_before_a_dock_or_a_translated_address(monkeypatch, other):
    machine(monkeypatch, ("lo0", "127.0.0.1"), other, ("en1", "192.168.1.23"))
    assert addresses("0.0.0.0", 8994, None)[0].url == "http://192.168.1.23:8994"
