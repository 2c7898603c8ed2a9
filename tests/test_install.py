"""A wheel, and an install from git, hold everything that the checkout does."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ("api", "ledger", "replays")
PAGE = """
from litestar.testing import TestClient
from api.app import create_app
from ledger import Ledger
import api
with TestClient(create_app(Ledger("page.db"), "k")) as client:
    print(api.__file__, client.get("/night").status_code)
"""


def run(*command, cwd, **options):
    done = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def pip(*arguments, cwd):
    run(
        sys.executable,
        "-m",
        "pip",
        *arguments,
        "--no-index",
        "--no-deps",
        "--no-build-isolation",
        cwd=cwd,
    )


def from_a_wheel(folder):
    pip("wheel", ROOT, "--wheel-dir", folder, cwd=folder)
    return next(folder.glob("pokerlog-*.whl"))


def from_git(folder):
    """A repository of the files as they are now, so that this tests work not yet committed."""
    git = ("git", f"--git-dir={folder / 'repo.git'}")
    run(*git, "init", "--bare", cwd=folder)
    wanted = (*PACKAGES, "pyproject.toml", "README.md", ".gitignore")
    run(*git, "--work-tree=.", "add", *wanted, cwd=ROOT)
    author = ("-c", "user.name=Example", "-c", "user.email=example@example.com")
    run(*git, *author, "--work-tree=.", "commit", "--message", "Install from here", cwd=ROOT)
    return f"git+{(folder / 'repo.git').as_uri()}"


@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_an_installed_copy_runs_outside_the_checkout(source, tmp_path):
    site = tmp_path / "site"
    pip("install", "--target", site, source(tmp_path), cwd=tmp_path)
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}

    def pokerlog(*arguments):
        return json.loads(run(site / "bin" / "pokerlog", *arguments, "--json", **outside))

    def files(root):
        found = (path for package in PACKAGES for path in (root / package).rglob("*"))
        return {p.relative_to(root) for p in found if p.is_file() and p.suffix != ".pyc"}

    assert files(site) == files(ROOT)
    assert pokerlog("replay", "--example", "jackdaw")["pot"] == 21800
    assert pokerlog("simulate", "--game", "baseball", "--hands", 2)["hands"] == 2
    assert pokerlog("report", "all")["nights"] == 1
    assert run(sys.executable, "-c", PAGE, **outside).split() == [
        str(site / "api/__init__.py"),
        "200",
    ]
