"""The addresses at which other devices on the local network can reach this machine."""

from ipaddress import ip_address

import ifaddr

# Containers, virtual machines and tunnels have networks of their own, which no phone is on.
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "podman",
    "tun",
    "utun",
    "wg",
    "tail",
)


def local_addresses() -> list[str]:
    """Gives the likeliest first. It sends nothing, so it works where there is no internet."""
    found = [
        (
            adapter.nice_name.lower().startswith(_VIRTUAL),
            ip.is_link_local,
            not ip.is_private,
            str(ip),
        )
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not (ip := ip_address(each.ip)).is_loopback
    ]
    return [address for *_, address in sorted(found)]
