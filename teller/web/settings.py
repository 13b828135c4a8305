from teller.section import Section


class WebSettings(Section):
    """How Teller behaves on the web."""

    contact: str = ""
    """Your email address or site. It goes in the user agent, so that publishers can reach you."""
