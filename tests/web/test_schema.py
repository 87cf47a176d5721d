import subprocess
import sys

SETTINGS = """
seed = 1
suppress-health-check = ["all"]
generation.max-examples = 10

[checks]
# Text of the right type may still be no puzzle.
positive_data_acceptance.expected-statuses = [200, 400, 413]
negative_data_rejection.expected-statuses = [400, 405, 413, 422]
"""


def test_schemathesis_finds_no_fault(serve, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(SETTINGS)
    schema = serve(seconds=0.5).base_url.join("openapi.json")
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"]
    command += ["run", str(schema), "--checks", "all"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Tested: 19" in run.stdout
