"""Running Great Expectations on tables of rows, and writing its Data Docs."""

import os
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Suite:
    name: str
    columns: Sequence[str]
    rows: Sequence[Mapping[str, Any]]
    checks: dict[str, Any]
    """Each expectation, under the words for its failure."""


def expectations() -> Any:
    """Imported late, since it takes seconds."""
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    import great_expectations.expectations

    return great_expectations.expectations


def failures_of(suites: Sequence[Suite], docs: Path | None = None) -> list[str]:
    """What is wrong, in words. `docs` is a folder, which is replaced by these results."""
    expectations()
    import great_expectations as gx
    import pandas as pd
    from great_expectations.data_context.types.base import ProgressBarsConfig

    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    source = context.data_sources.add_pandas("teller")
    failures = []
    for suite in suites:
        for fault, expectation in suite.checks.items():
            expectation.meta = {"fault": fault}
        definition = gx.ValidationDefinition(
            name=suite.name,
            data=source.add_dataframe_asset(suite.name).add_batch_definition_whole_dataframe("all"),
            suite=context.suites.add(
                gx.ExpectationSuite(suite.name, expectations=list(suite.checks.values()))
            ),
        )
        frame = pd.DataFrame(list(suite.rows), columns=list(suite.columns))
        results = context.validation_definitions.add(definition).run(batch_parameters={"dataframe": frame})
        failures += [each.expectation_config.meta["fault"] for each in results.results if not each.success]
    if docs:
        shutil.rmtree(docs, ignore_errors=True)
        backend = {"class_name": "TupleFilesystemStoreBackend", "base_directory": str(docs)}
        context.add_data_docs_site("teller", {"class_name": "SiteBuilder", "store_backend": backend})
        context.build_data_docs(site_names=["teller"])
    return failures
