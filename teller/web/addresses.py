"""Which hosts are this machine, and which addresses are on the public internet."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")


def is_loopback(host: str) -> bool:
    """Judged from the spelling alone, since looking a name up would itself use the network."""
    address = _address(host)
    return address.is_loopback if address else host.lower().rstrip(".") == "localhost"


def is_public(address: str) -> bool:
    """False for loopback, private, link-local, shared, multicast and reserved addresses, and for a name."""
    parsed = _address(address)
    if isinstance(parsed, IPv6Address):
        if parsed in _NAT64:
            parsed = IPv4Address(int(parsed) & 0xFFFFFFFF)
        elif parsed.sixtofour:
            parsed = parsed.sixtofour
        elif parsed not in _GLOBAL_UNICAST:
            return False
    return parsed is not None and parsed.is_global and not parsed.is_multicast


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip("[]"))
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
