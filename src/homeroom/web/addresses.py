"""The addresses at which phones might reach this machine, likeliest first."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import ifaddr

THIS_COMPUTER = "this computer only"

# Adapter names on Linux, macOS and Windows, in the order they are tried: a "vEthernet" is not an Ethernet.
_KINDS = (
    (3, "VPN", r"^(u?tun|tap|wg|ppp|zt|ipsec)|vpn|tailscale|wireguard|zerotier|wintun|nordlynx"),
    (4, "virtual network", r"^(docker|br-|veth|virbr|vmnet|vboxnet|bridge|cni|podman|lx[cd])|virtual|vmware|wsl"),
    (0, "Wi-Fi", r"^wl|wi-?fi|wireless|802\.11|wlan"),
    (1, "local network", r"^(en|eth)|ethernet|gbe"),
)
_TRANSLATED = IPv4Network("192.0.0.0/29")
"""A machine on an IPv6-only network, such as a phone's hotspot, gives itself one of these. No other can reach it."""


@dataclass(frozen=True)
class Address:
    url: str
    label: str


def ranked(adapters: Iterable[ifaddr.Adapter]) -> list[tuple[str, str]]:
    """Each IPv4 address, with the kind of network that it is on."""
    found = []
    for adapter in adapters:
        kinds = ((rank, label) for rank, label, names in _KINDS if re.search(names, adapter.nice_name, re.I))
        rank, label = next(kinds, (2, "other network"))
        # A Mac names Wi-Fi and wires alike. Its own come first, as en0 and en1, and a dock's or a phone's after them.
        number = int(mac[1]) if (mac := re.fullmatch(r"en(\d+)", adapter.nice_name)) else 0
        for ip in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if ip.is_loopback:
                found.append((6, False, 0, str(ip), THIS_COMPUTER))
            elif ip not in _TRANSLATED:
                found.append((5 if ip.is_link_local else rank, not ip.is_private, number, str(ip), label))
    return [(ip, label) for *_, ip, label in sorted(found)]


def addresses(listens_on: str, port: int, public_url: str | None, came_by: str | None = None) -> list[Address]:
    """`came_by` is the address in the GM's own browser, which is known to work for at least one device."""
    ours = ranked(ifaddr.get_adapters())
    if listens_on not in ("0.0.0.0", "::"):
        ours = [(listens_on, dict(ours).get(listens_on, THIS_COMPUTER if is_local(listens_on) else "this server"))]
    found = [Address(url_for(ip, port), label) for ip, label in ours]
    if came_by and came_by not in (address.url for address in found) and not is_local(came_by):
        found.insert(0, Address(came_by, "the address you are using"))
    if public_url:
        found = [Address(public_url, "public address"), *(one for one in found if one.url != public_url)]
    return found


def url_for(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_local(address: str) -> bool:
    return bool(re.match(r"(https?://)?(localhost|127(\.\d+){3}|\[?::1\]?|0\.0\.0\.0)(:\d+)?$", address))
