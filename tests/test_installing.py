"""Installed away from the checkout, Rollbook has all its files and its demo runs."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.player import ROOT

LAYERS = ("api", "commands", "domain", "journal", "projections")
PIP = [sys.executable, "-m", "pip", "--quiet"]


def run(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A copy, so that building leaves nothing in the checkout and finds nothing stale there."""
    copy = tmp_path / "source"
    for layer in LAYERS:
        shutil.copytree(ROOT / layer, copy / layer, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    return copy


def demo_from(package, target):
    """The libraries come from this environment. Without `site`, the checkout is out of reach."""
    run(*PIP, "install", "--no-deps", "--target", target, package)
    libraries = [it for it in sys.path if it.endswith("-packages")]
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(target), *libraries])}
    return run(sys.executable, "-S", target / "bin" / "rollbook", "demo", env=env)


def test_the_wheel_holds_every_file_under_one_name_and_its_demo_runs(source, tmp_path):
    files = {
        f"rollbook/{path.relative_to(source).as_posix()}"
        for layer in LAYERS
        for path in (source / layer).rglob("*")
        if path.is_file()
    }
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {it for it in archive.namelist() if ".dist-info/" not in it} == files
    assert "all identical" in " ".join(demo_from(wheel, tmp_path / "site").split())


def test_the_demo_runs_from_a_git_url(source, tmp_path):
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*git, *words)
    printed = demo_from(f"git+{source.as_uri()}", tmp_path / "site")
    for shown in ("Solo", "harvest", "succeeds", "whatif", "futures", "Try it yourself"):
        assert shown in printed
