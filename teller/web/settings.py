from pydantic import Field

from teller.section import Section


class WebSettings(Section):
    """How Teller behaves on the web."""

    contact: str = ""
    """Your email address or site. It goes in the user agent, so that publishers can reach you."""
    deadline_seconds: float = Field(default=30, gt=0, le=3600)
    """The longest that one download may take, from connecting to the last byte, redirects included."""
    max_megabytes: float = Field(default=10, gt=0, le=1000)
    """The largest feed or page, after decompression."""
    connections_per_host: int = Field(default=4, ge=1)
    """How many requests one host may be answering at once."""
    page_delay_seconds: float = Field(default=1, ge=0, le=3600)
    """The pause between two pages of one site. A longer Crawl-delay in its robots.txt is obeyed."""
    allow_private_links: bool = False
    """Follow links and redirects to loopback and private addresses. Addresses that you type always work."""

    @property
    def max_bytes(self) -> int:
        return round(self.max_megabytes * 1_000_000)
