"""A stored report as one of the desk's pages. The file has no script, and may lack the desk's address."""

import re
from html import escape

_TO_THE_DESK = re.compile(r'<a (?P<before>[^>]*?)data-desk="(?P<path>[^"]*)"(?: href="[^"]*")?')
_POLICY = re.compile(r'(<meta http-equiv="Content-Security-Policy" content="[^"]*)')


def on_the_desk(report: str, base: str, top: str, nonce: str) -> str:
    """`top` is the desk's menu and script. Text in a report is escaped, so only its own tags can match."""
    report = _TO_THE_DESK.sub(lambda link: f'<a {link["before"]}href="{escape(base)}{link["path"]}"', report)
    report = _POLICY.sub(rf"\1; script-src 'nonce-{nonce}'; base-uri 'none'", report, count=1)
    return report.replace("<body>", f"<body>{top}", 1)
