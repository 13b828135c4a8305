"""Links: made absolute, rid of tracking, and compared."""

import re
from urllib.parse import parse_qs, quote, unquote, urljoin, urlsplit, urlunsplit

_MAX_CHARACTERS = 4_000
_TRACKING = re.compile(
    r"(utm|at|ns|mc|pk|mtm|itm|hsa|wt|ga|oly)[_.].*|_(ga|gl|hsenc|hsmi)|(fb|g|d|ms|y|tw|tt)clid|[gw]braid"
    r"|igshid|mkt_tok|cmp|cmpid|ocid|ncid|icid|intcmp|ito|xtor|smid|smtyp|emc|wprss|ftag|mbid|taid|sr_share"
    r"|ref_src|ref_url|guccounter|guce_\w+|feedtype|feedname|traffic_source|maca|phpsessid|jsessionid",
    re.I,
)
# These names identify the article on some sites, so they go only when their value says "from a feed".
_REFERRAL = re.compile(
    r"(ref|referrer|src|source|from|via|partner|mod|cid|origin|campaign|track|rss)"
    r"=(.*[^a-z])?(rss|atom|feed|twitter|facebook|newsletter).*|rss(=(1|true|yes)?)?",
    re.I,
)
_WRAPPERS = {("google.com", "/url"): ("url", "q"), ("bing.com", "/news/apiclick.aspx"): ("url",)}


def canonical_link(link: str | None, base: str | None = None) -> str | None:
    """The absolute http(s) address with no tracking or password, or None if `link` cannot give one."""
    link = re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", "", link or "").strip()
    if not link or len(link) > _MAX_CHARACTERS:
        return None
    try:
        parts = urlsplit(urljoin(base or "", link))
        host, port = (parts.hostname or "").rstrip("."), parts.port
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not re.fullmatch(r"[^\s<>\"'\\%^`{|}\[\]]+", host):
        return None
    for name in _WRAPPERS.get((host.removeprefix("www."), parts.path), ()):
        if inner := canonical_link(parse_qs(parts.query).get(name, [""])[0]):
            return inner
    server = f"[{host}]" if ":" in host else host
    if port not in (None, 443 if parts.scheme == "https" else 80):
        server += f":{port}"
    path = re.sub(r"(?i);jsessionid=[^/]*", "", parts.path) or "/"
    query = "&".join(pair for pair in re.split("&(?:amp;)*", parts.query) if pair and not _is_tracking(pair))
    fragment = "" if "=" in parts.fragment and not _is_route(parts.fragment) else parts.fragment
    address = urlunsplit((parts.scheme, server, path, query, fragment))
    return re.sub(r"""[\s<>"]""", lambda unsafe: quote(unsafe[0]), address)


def link_key(link: str) -> str:
    """Equal for two links to one page, whatever their scheme, "www.", AMP suffix or order of parameters."""
    canonical = canonical_link(link)
    if canonical is None:
        return link
    parts = urlsplit(canonical)
    server = re.sub(r"^(www\d?|m|amp|mobile)\.(?=.+\.)", "", parts.netloc)
    path = unquote(parts.path, errors="backslashreplace").rstrip("/")
    path = re.sub(r"(?<=.)[/.]amp$|/index\.html?$", "", path)
    pairs = sorted(unquote(pair, errors="backslashreplace") for pair in parts.query.split("&") if pair)
    query = "&".join(pair for pair in pairs if pair not in ("amp", "amp=1", "outputType=amp"))
    route = f"#{parts.fragment}" if _is_route(parts.fragment) else ""
    return f"{server}{path}{'?' if query else ''}{query}{route}"


def without_password(address: str) -> str:
    return re.sub(r"^(https?://)[^/?#]*@", r"\1", address)


def _is_tracking(pair: str) -> bool:
    return bool(_TRACKING.fullmatch(pair.partition("=")[0]) or _REFERRAL.fullmatch(pair))


def _is_route(fragment: str) -> bool:
    """Single-page sites name the article after the "#"."""
    return fragment.startswith(("/", "!"))
