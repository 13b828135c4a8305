"""Scoring against the paper's loop: `python -m benchmarks.speed DATA`.

Every ratio compares two timings from this run, on the same inputs. Loading is left out. Each
table runs in a process of its own, so that it starts with no model in memory.
"""

import argparse
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks import speed_claims, speed_engines
from benchmarks.arguments import open_lab
from teller.config import DEFAULT_MODELS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=24, help="how many claims the per-claim tables time")
    parser.add_argument("--t5", default=DEFAULT_MODELS["reader"].name)
    parser.add_argument("--decoder", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--only", nargs="+", choices=["t5", "stance", "decoder", "check-covid", "news"])
    lab, arguments = open_lab(parser)
    tables: dict[str, Callable[[], None]] = {
        "t5": partial(speed_engines.t5, lab, arguments.t5),
        "stance": partial(speed_engines.stance, lab),
        "decoder": partial(speed_engines.decoder, lab, arguments.decoder),
        "check-covid": partial(speed_claims.check_covid, lab, arguments.claims),
        "news": partial(speed_claims.news, lab, arguments.claims),
    }
    for name in arguments.only or tables:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            process.submit(tables[name]).result()


if __name__ == "__main__":
    main()
