"""Public statistics as desks that trust them, and the sentences that go with them."""

import csv
import hashlib
import json
import re
import shutil
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from io import TextIOWrapper
from pathlib import Path

import openpyxl

from teller.pipeline.evidence.sources import add_evidence
from teller.pipeline.operations.setup import create_workspace
from teller.text.areas import area_coded
from teller.text.sentences import sentence_spans
from teller.workspace import Workspace

_TSVER_LABELS = {"Supported": "supported", "Refuted": "contradicted"}


@dataclass(frozen=True)
class Said:
    claim: str
    date: datetime | None = None
    label: str = "supported"
    topic: str = ""


def desk(cache: Path, name: str, *fill: Callable[[Workspace], None]) -> Workspace:
    """Made once. Delete its folder to read the tables again."""
    home = cache / "statistics" / name
    if not (home / "filled").exists():
        shutil.rmtree(home, ignore_errors=True)
        for each in fill:
            each(create_workspace(home))
        (home / "filled").touch()
    return Workspace.open(home)


def add_tsver(data: Path, workspace: Workspace) -> None:
    """All 400 series, in the plain form."""
    folder, table = data / "tsver" / "time_series", workspace.home / "tsver.csv"
    with zipfile.ZipFile(folder / "csv.zip") as archive, table.open("w", encoding="utf-8", newline="") as out:
        members = {
            Path(each.encode("cp437", "replace").decode(errors="replace")).name: each
            for each in archive.namelist()
        }
        members |= {Path(each).name: each for each in archive.namelist()}
        writer, seen = csv.writer(out), set()
        writer.writerow(["series", "place", "period", "value", "unit"])
        for about in json.loads((folder / "metadata.json").read_bytes()):
            if (name := (about["title"], about["unit"])) in seen:
                continue
            seen.add(name)
            header, *rows = csv.reader(TextIOWrapper(archive.open(members[about["filename"]]), "utf-8"))
            places = [area.name if (area := area_coded(code)) else code for code in header[1:]]
            writer.writerows(
                (about["title"], place, row[0][:4], value, about["unit"])
                for row in rows
                for place, value in zip(places, row[1:], strict=True)
                if value[-1:].isdigit() and re.match(r"(?:1[89]|20)\d\d(?!\d)", row[0])
            )
    add_evidence(workspace, table, "Our World in Data")


def add_ons(data: Path, workspace: Workspace) -> None:
    folder = workspace.home / "ons"
    folder.mkdir()
    for number, file in enumerate(_ons_files(data, "timeseries")):
        shutil.copyfile(file, folder / f"{number}.json")
    add_evidence(workspace, folder, "ONS")


def add_headline_files(data: Path, workspace: Workspace) -> None:
    add_evidence(workspace, data / "official_stats" / "ons_csv", "ONS")
    about = {"title": "Consumer Price Index", "unit": "Index, 1982-84=100", "place": "United States"}
    add_evidence(workspace, data / "official_stats" / "fred", "FRED", options=about)


def is_held_out(key: str) -> bool:
    return bool(hashlib.sha256(key.encode()).digest()[0] % 2)


def tsver_claims(data: Path, name: str, *, held_out: bool | None = None) -> list[Said]:
    """The practice claims are halved by the fact-check that each is from."""
    rows = map(json.loads, (data / "tsver" / f"{name}.jsonl").read_bytes().splitlines())
    return [
        Said(
            row["Claim"],
            datetime.strptime(row["Date"], "%B %d, %Y").replace(tzinfo=UTC),
            _TSVER_LABELS.get(row["Verdict"], "unverified"),
        )
        for row in rows
        if held_out is None or is_held_out(row["URL"]) == held_out
    ]


def ons_sentences(data: Path, *, held_out: bool) -> Iterator[Said]:
    """Every sentence of the bulletins that has a digit. The bulletins of each topic are held out in turn."""
    for number, file in enumerate(_ons_files(data, "bulletins")):
        bulletin = json.loads(file.read_bytes())
        date = datetime.fromisoformat(bulletin["description"]["releaseDate"])
        text = "\n".join(each["markdown"] for each in bulletin["sections"] if number % 2 == held_out)
        text = re.sub(r"\[([^\]]*)\]\([^)]*\)|[*#]|<[^>]*>", r"\1", text)
        lines = (line.strip("- ") for line in text.splitlines() if "|" not in line)
        sentences = (line[start:end] for line in lines for start, end in sentence_spans(line))
        topic = str(file).partition("/bulletins/")[0]
        yield from (
            Said(each, date, topic=topic) for each in dict.fromkeys(sentences) if re.search(r"\d.*\.$", each)
        )


def _ons_files(data: Path, kind: str) -> list[Path]:
    return sorted((data / "ons_site").glob(f"**/{kind}/**/data.json"))


def statcan_table(file: Path, copy: Path) -> tuple[list[Said], list[float]]:
    """Saves the table without its annotations. Returns the sentences about it, and its numbers."""
    book = openpyxl.load_workbook(file, data_only=True)
    sheet = book["labeling"] if "labeling" in book.sheetnames else book.worksheets[0]
    rows = [[cell for cell in row if cell is not None] for row in sheet.iter_rows(values_only=True)]
    end = next(at for at, row in enumerate(rows) if row and str(row[0]).startswith("table descriptive"))
    sentences: list[str] = []
    for kind, text, *_ in (map(str, row) for row in rows[end:] if len(row) > 1):
        if kind.startswith("sub-sentence ("):
            sentences.append(text)
        elif kind.startswith("sub-sentence after") and sentences:
            sentences[-1] = text
    sheet.delete_rows(end + 1, len(rows))
    for other in [each for each in book.worksheets if each is not sheet]:
        book.remove(other)
    book.save(copy)
    cells = (
        re.fullmatch(r"-?[\d.]*\d", str(cell).replace(",", "").strip(" E*†"))
        for row in rows[:end]
        for cell in row[1:]
    )
    return [Said(" ".join(each.split())) for each in dict.fromkeys(sentences)], [
        float(each[0]) for each in cells if each
    ]
