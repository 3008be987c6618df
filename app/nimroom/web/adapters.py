"""This computer's own addresses, from its list of network adapters. Nothing is sent anywhere."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Linux and macOS give short names, and Windows gives the maker's description.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge1\d\d|veth|virbr|lx[cd]br|cni|podman|vbox|vmnet|vnic|u?tun|tap|wg|ppp"
    r"|ipsec|zt|gpd|cscotun|nordlynx|proton)"
    r"|vmware|virtualbox|hyper-v|wsl|parallels|vpn|tunnel|wireguard|wintun|tailscale|zerotier"
    r"|anyconnect|pangp|fortinet|juniper|zscaler|hamachi|warp|loopback",
    re.IGNORECASE,
)
# The usual networks of VirtualBox, Docker and Tailscale, whatever their adapters are called.
_VIRTUAL_NETWORKS = tuple(map(IPv4Network, ("192.168.56.0/24", "172.17.0.0/16", "100.64.0.0/10")))
# The address that a computer gives itself when it runs a hotspot: Windows, macOS, then Linux.
_HOTSPOTS = {"192.168.137.1": "wi-fi direct", "192.168.2.1": "bridge", "10.42.0.1": ""}


def _unlikelihood(name: str, address: IPv4Address) -> tuple[bool, ...]:
    """Pupils are on the teacher's hotspot if there is one, and never on a VPN."""
    hotspot_adapter = _HOTSPOTS.get(str(address))
    return (
        hotspot_adapter is None or hotspot_adapter not in name.lower(),
        bool(_VIRTUAL.search(name)),
        any(address in network for network in _VIRTUAL_NETWORKS),
        not address.is_private,
        address.packed[3] == 1,  # on a real network, that is the router's
    )


def lan_addresses() -> list[str]:
    """Those that other devices are likelier to reach come first."""
    found = {
        address: _unlikelihood(adapter.nice_name, address)
        for adapter in ifaddr.get_adapters()
        for address in [IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)]
        if not (address.is_loopback or address.is_link_local)
    }
    return [str(address) for address in sorted(found, key=found.__getitem__)]
