"""What one request may ask for. The OpenAPI document and docs/api.md state each of these."""

from teller.pipeline.drafts import files
from teller.pipeline.learning.labels import MAX_REASON_CHARACTERS
from teller.pipeline.news.claims import MAX_CLAIM_CHARACTERS
from teller.warehouse.sealed import QueryLimits

BODY_BYTES = 1_000_000
# Base64 makes a file a third larger.
UPLOAD_BODY_BYTES = files.MAX_FILE_BYTES * 4 // 3 + BODY_BYTES
DRAFT_BODY_BYTES = files.MAX_TOTAL_BYTES * 4 // 3 + BODY_BYTES
SENDING_SECONDS = 120

CLAIMS = 50
FINDINGS = 200
QUERY_CHARACTERS = 20_000
ROWS = 10_000
QUERY = QueryLimits()

# Airflow's tasks report to the same server, so these leave it most of its threads.
WORK_AT_ONCE = 4
QUERIES_AT_ONCE = 2
WAITING_SECONDS = 10


def stated() -> dict[str, str]:
    def megabytes(size: int) -> str:
        return f"{size / 10**6:,.0f} MB"

    return {
        "A request's body": f"{megabytes(BODY_BYTES)}, or {megabytes(UPLOAD_BODY_BYTES)} with evidence, or "
        f"{megabytes(DRAFT_BODY_BYTES)} with a draft, sent within {SENDING_SECONDS} s",
        "Claims": f"{CLAIMS} in a request, of {MAX_CLAIM_CHARACTERS:,} characters each",
        "A ruling's reason": f"{MAX_REASON_CHARACTERS:,} characters",
        "A file": megabytes(files.MAX_FILE_BYTES),
        "A draft": f"{files.MAX_DRAFT_WORDS:,} words, against {files.MAX_REFERENCES} documents of "
        f"{files.MAX_REFERENCE_WORDS:,} words, and {megabytes(files.MAX_TOTAL_BYTES)} in all",
        "A page of findings": f"{FINDINGS}",
        "A query": f"{QUERY_CHARACTERS:,} characters, {QUERY.seconds:g} s and "
        f"{megabytes(QUERY.memory_bytes)} of memory",
        "A page of rows": f"{ROWS:,} rows, and {megabytes(QUERY.result_bytes)}",
        "At once": f"{QUERIES_AT_ONCE} queries, and {WORK_AT_ONCE} checks, drafts or additions of evidence. "
        f"Another waits up to {WAITING_SECONDS} s for its turn",
    }
