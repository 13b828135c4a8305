"""What must hold on every page of the desk, in Airflow's frame and outside it."""

from axe_playwright_python.base import AXE_SCRIPT

from teller.warehouse.connection import snapshot

SANDBOX = "allow-scripts allow-same-origin allow-forms allow-downloads"
"""What Airflow's UI allows a plugin's frame."""

_CUT_OFF = """() => {
    const width = document.documentElement.clientWidth;
    for (const each of document.querySelectorAll("details")) each.open = true;
    const wide = [...document.querySelectorAll("table, .wide")].filter(
        (each) => each.getBoundingClientRect().right > width + 1 || each.scrollWidth > each.clientWidth + 1
    );
    const page = document.documentElement.scrollWidth > width ? ["The page scrolls sideways"] : [];
    return [...page, ...wide.map((each) => `Cut off: ${each.innerText.slice(0, 60)}`)];
}"""
_SERIOUS = """async () => (await axe.run({ iframes: false, resultTypes: ["violations"] })).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 150)}`)"""


def paths_of(workspace):
    """One page of each kind, and of each kind of claim and finding."""
    with snapshot(workspace) as db:
        listed = db.column(
            """
            select '/claims/' || min(claim_id) from verdicts group by status, calculation is null
            union all select '/findings/' || min(finding_id) from findings group by kind
            union all select '/stories/' || min(story_id) from findings group by kind
            union all select '/speakers/' || min(speaker_id) from speakers
            union all select '/sources/' || min(origin_id) from source_origins group by source
            union all select '/rules/' || min(rule_set_id) from rule_sets group by state
            """
        )
    fixed = (
        "/ /search /search?words=ferry /speakers /check /draft /start /feeds /sources /settings /rules /api/"
    )
    return [*fixed.split(), "/reports/latest", "/reports/latest/rules", *sorted(filter(None, listed))]


def faults_of(frame):
    """With every fold open: what is cut off, and what axe-core calls serious."""
    cut_off = frame.evaluate(_CUT_OFF)
    frame.evaluate(AXE_SCRIPT)
    return cut_off + frame.evaluate(_SERIOUS)
