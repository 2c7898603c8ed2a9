"""Telling a tablet where the server is."""

import io
import re
from ipaddress import IPv4Address

import ifaddr
import segno

# Containers, virtual machines and tunnels, which a tablet on the Wi-Fi cannot usually reach.
_VIRTUAL = re.compile(r"docker|br-|bridge|veth|vir|vbox|vm|hyper-v|u?tun|tap|wg|tailscale|zt", re.I)


def addresses() -> list[str]:
    """This machine's own IPv4 addresses, the likeliest to be the home network's first."""
    found = [
        (bool(_VIRTUAL.match(adapter.nice_name)), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    ranked = sorted(
        (virtual, address.is_link_local, not address.is_private, address.packed[0] != 192, address)
        for virtual, address in found
        if not address.is_loopback
    )
    return list(dict.fromkeys(str(address) for *_, address in ranked))


def qr_code(link: str) -> str:
    """The link as block characters, in colours of its own so that it scans on any terminal."""
    drawn = io.StringIO()
    segno.make(link, micro=False).terminal(out=drawn, compact=True)
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" for line in drawn.getvalue().splitlines())
