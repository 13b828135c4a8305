import subprocess
from pathlib import Path

import pytest
import yaml

from teller.scheduler import airflow_environment

DOCKER = Path(__file__).parents[2] / "docker"
BASE, EXECUTION = "AIRFLOW__API__BASE_URL", "AIRFLOW__CORE__EXECUTION_API_SERVER_URL"


@pytest.mark.parametrize(
    ("base_url", "path"),
    [
        ("http://localhost:8080", ""),
        ("https://news.example/", ""),
        ("https://news.example/airflow", "/airflow"),
        ("https://news.example:8443/tools/airflow/", "/tools/airflow"),
        ("/airflow", "/airflow"),
    ],
)
def test_tasks_report_to_the_inner_address_under_the_public_path(workspace, monkeypatch, base_url, path):
    monkeypatch.setenv(BASE, base_url)
    assert airflow_environment(workspace, 8081)[EXECUTION] == f"http://127.0.0.1:8081{path}/execution/"
    printed = subprocess.check_output(["sh", DOCKER / "start", "printenv", EXECUTION], text=True)
    assert printed == f"http://api-server:8080{path}/execution/\n"


def test_every_airflow_service_starts_through_that_script():
    services = yaml.safe_load((DOCKER / "compose.yaml").read_text())["services"].values()
    airflow = [each for each in services if each.get("command", [""])[0] == "airflow"]
    assert len(airflow) == 6
    for each in airflow:
        assert each["entrypoint"] == ["sh", "/opt/teller/start"]
        assert "./start:/opt/teller/start:ro" in each["volumes"]
        assert BASE in each["environment"]


def test_each_image_is_built_once_and_workers_start_last_and_hold_their_own_models():
    services = yaml.safe_load((DOCKER / "compose.yaml").read_text())["services"]
    assert [each["image"] for each in services.values() if "build" in each] == ["teller:cpu", "teller:cuda"]
    assert [name for name, each in services.items() if "healthcheck" not in each] == ["setup"]
    assert "--proxy-headers" in services["api-server"]["command"]
    workers = {name: each for name, each in services.items() if "worker" in each.get("command", [])}
    assert all(
        each["depends_on"]["api-server"] == {"condition": "service_healthy"} for each in workers.values()
    )
    roles = {
        name: (each["environment"]["RESIDENT"], each["environment"]["TELLER_COMPUTE__ON_WORKERS"])
        for name, each in workers.items()
    }
    scorer = ("serve --worker", "false")
    assert roles == {"writer": ("serve", "true"), "cpu-scorer": scorer, "gpu-scorer": scorer}
