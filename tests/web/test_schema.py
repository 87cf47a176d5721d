import subprocess
import sys

# Text of the right type may still be no puzzle, so a request that fits the schema can get 400.
SKIPPED_CHECK = "positive_data_acceptance"


def test_schemathesis_finds_no_fault(serve, tmp_path):
    schema = serve(seconds=0.5).base_url.join("openapi.json")
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"]
    command += ["run", str(schema), "--checks", "all", "--exclude-checks", SKIPPED_CHECK]
    command += ["--phases", "examples,coverage,fuzzing", "--max-examples", "10", "--seed", "1"]
    command += ["--suppress-health-check", "all"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Tested: 10" in run.stdout
