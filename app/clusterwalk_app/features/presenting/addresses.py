"""The addresses at which other people reach this server."""

import socket
from ipaddress import ip_address

from clusterwalk_app.site import Site, is_loopback

_EVERY_INTERFACE = {"0.0.0.0", "::"}
# Containers, virtual machines and tunnels have addresses too, which a room seldom reaches.
_VIRTUAL = ("docker", "br", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun", "wg")


def _own_addresses(family: socket.AddressFamily) -> list[str]:
    """Return this machine's addresses, the likeliest first. They are read locally, so nothing is sent."""
    import psutil  # A browser has no psutil, and never gets here.

    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    interfaces = sorted(psutil.net_if_addrs().items(), key=lambda item: item[0].lower().startswith(_VIRTUAL))
    found = [
        ip_address(entry.address)
        for name, entries in interfaces
        for entry in entries
        if name in working and entry.family == family
    ]
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]


def room_roots(site: Site) -> list[str]:
    """Return the addresses of the site's root for other machines. There are none on a loopback server."""
    if site.public_url:
        return [site.public_url.rstrip("/") + "/"]
    if is_loopback(site.host):
        return []
    family = socket.AF_INET6 if ":" in site.host else socket.AF_INET
    hosts = _own_addresses(family) if site.host in _EVERY_INTERFACE else [site.host]
    return [
        f"http://[{host}]:{site.port}/" if ":" in host else f"http://{host}:{site.port}/" for host in hosts
    ]
