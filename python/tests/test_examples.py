import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import lifeboard as lb

PACKAGE = Path(__file__).resolve().parent.parent


def run(name, *arguments, answers=""):
    command = [sys.executable, PACKAGE / "examples" / name, *arguments]
    return subprocess.run(command, input=answers, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_classroom():
    Path("grid.txt").write_text("111\n")
    printed = run("classroom.py", answers="grid.txt\n1\nn\n")
    assert printed.startswith("0 0 0 0\n1 0 1 0\n") and "Generation:  1\n. * .\n" in printed


def test_density():
    assert run("density.py") == "The density falls from 0.50 to 0.04.\n"
    assert Path("density.png").stat().st_size > 10_000


def test_rule_sweep():
    densities = {rule: float(density) for rule, density, _ in map(str.split, run("rule_sweep.py").splitlines()[1:])}
    assert len(densities) == 18 and densities["B/S23"] < densities["B3/S23"] < 0.1 < densities["B3/S234"]


def test_circuit():
    run("circuit.py")
    circuit = lb.load("circuit.rle")
    assert circuit.advance(240) == circuit != circuit.advance(60)


def test_dask_gives_the_unsharded_result():
    run("dask_search.py", "k_dask", "400")
    assert vars(lb.merge(["search.ron"])) == vars(lb.search("k_dask", 400))


@pytest.mark.parametrize("module", [lb, lb._arrays, lb._pattern, lb.solve])
def test_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual(page):
    text = (PACKAGE.parent / page).read_text(encoding="utf-8").replace("```", "")
    failed, attempted = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert attempted and not failed
