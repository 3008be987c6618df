"""Working out the address that other devices can reach this site at."""

import ipaddress
import os
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
from flask import request

from nimroom.present.address import Address, AddressProblem
from nimroom.store import site
from nimroom.web.context import visitor

_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "vmware",
    "virtualbox",
    "hyper-v",
    "utun",
    "tun",
    "tailscale",
)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:  # it is a name
        return host == "localhost" or host.endswith(".localhost")


def is_everywhere(host: str) -> bool:
    return host in ("0.0.0.0", "::")


def in_container() -> bool:
    markers = ("/.dockerenv", "/run/.containerenv")
    return "KUBERNETES_SERVICE_HOST" in os.environ or any(Path(m).exists() for m in markers)


def lan_address() -> str | None:
    """From the machine's own list of interfaces. Nothing is sent anywhere."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), ipaddress.IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [(virtual, ip) for virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]
    best = min(usable, key=lambda item: (item[0], not item[1].is_private), default=None)
    return str(best[1]) if best else None


def site_url() -> str:
    """The configured address, or else the one that this request used."""
    return visitor().settings.public_url or request.url_root.rstrip("/")


def reachable_address() -> Address:
    settings, used = visitor().settings, site_url()
    if settings.public_url:
        return Address(used)
    host = urlsplit(used).hostname or "localhost"
    if not (is_loopback(host) or is_everywhere(host)):
        return Address(used)
    # A typed address is no use while the server listens on loopback, so that warning stays.
    problem = AddressProblem.LOOPBACK if is_loopback(settings.host) else None
    if typed := visitor().site_value(site.ADDRESS):
        return Address(typed, problem, is_guess=True)
    if problem or in_container():
        return Address(used, problem or AddressProblem.CONTAINER, is_guess=True)
    if lan := lan_address():
        return Address(f"http://{lan}:{settings.port}", is_guess=True)
    return Address(used, AddressProblem.NO_NETWORK, is_guess=True)
