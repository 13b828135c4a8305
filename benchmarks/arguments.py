"""What the benchmarks that read public data take on their command lines."""

import argparse
import logging
from pathlib import Path

from teller.evaluation.lab import Lab
from teller.pipeline.operations.setup import create_workspace


def open_lab(parser: argparse.ArgumentParser) -> tuple[Lab, argparse.Namespace]:
    parser.add_argument("data", type=Path, help="the folder that holds each data set's own")
    cache = Path.home() / ".cache" / "teller-benchmarks"
    parser.add_argument("--cache", type=Path, default=cache, help="a workspace, where answers are kept")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("teller").setLevel(logging.INFO)
    return Lab(arguments.data, create_workspace(arguments.cache)), arguments
