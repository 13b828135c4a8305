"""The folders that sit beside the package in a checkout, and inside it in a wheel."""

from pathlib import Path
from typing import Literal


def bundled(folder: Literal["dags", "models_dbt"]) -> Path:
    package = Path(__file__).resolve().parent
    installed = package / "_bundled" / folder
    return installed if installed.is_dir() else package.parent / folder
