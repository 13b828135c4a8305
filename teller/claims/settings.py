from teller.section import Section


class ClaimSettings(Section):
    """Picking the claims worth checking."""
