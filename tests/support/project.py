"""A user's project folder, with a real git repository on request."""

import os
import subprocess
from pathlib import Path


class Project:
    def __init__(self, root: Path):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def link(self, name, target):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).symlink_to(target)
        return self

    def git(self, *arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        return subprocess.run(
            ["git", "-C", self.root, *identity, *arguments],
            env={**os.environ, "GIT_CONFIG_GLOBAL": os.devnull},
            check=True,
            capture_output=True,
            text=True,
        ).stdout.strip()

    def commit(self):
        if not (self.root / ".git").exists():
            self.git("init", "--template=", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=Change")
        return self.git("rev-parse", "HEAD")


def enter_project(tmp_path, monkeypatch):
    """An empty project as the working folder, with none of the developer's own settings."""
    for name in [name for name in os.environ if name.startswith("EMBEDEVAL_")]:
        monkeypatch.delenv(name)
    project = Project(tmp_path / "project")
    monkeypatch.chdir(project.root)
    return project
