from support.calls import write_case
from support.project import enter_project
from typer.testing import CliRunner

from embedeval_dagster.cli.app import app


def test_validate_and_grade_build_with_the_teams_files(tmp_path, monkeypatch):
    project = enter_project(tmp_path, monkeypatch)
    write_case(project.root / "cases", 1)
    answer = '#include "acme.h"\nint twice(int x) { return acme_double(x); }\n'
    project.write(
        {
            "embedeval.toml": 'cases = "cases"\n[build]\ninclude_dirs = ["lib"]\n'
            'sources = ["lib/acme.c"]',
            "lib/acme.h": "int acme_double(int x);\n",
            "lib/acme.c": "int acme_double(int x) { return x + x; }\n",
            "cases/tiny-001/reference/wrapped.c": answer,
            "cases/tiny-001/faulty/same.c": answer.replace("(x)", "(1)"),
            "cases/tiny-001/faulty/square.c": "int twice(int x) { return x * x; }\n",
        }
    )
    metadata = project.root / "cases/tiny-001/metadata.yaml"
    metadata.write_text(metadata.read_text().replace("doubles", "doubles, square.c: doubles"))
    for command in ("validate", "grade tiny-001 cases/tiny-001/reference/wrapped.c"):
        result = CliRunner().invoke(app, command.split())
        assert result.exit_code == 0, result.output
