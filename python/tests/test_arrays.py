import multiprocessing
import signal
import threading
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import lifeboard as lb


def plain_step(boards, rule, edges):
    """A Life-like rule by its definition."""
    birth, survival = ([int(digit) for digit in half[1:]] for half in rule.split("/"))
    ring = [(0, 0)] * (boards.ndim - 2) + [(1, 1)] * 2
    padded = np.pad(boards.astype(int), ring, "wrap" if edges == "wrap" else "constant")
    near = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (-2, -1)).sum((-2, -1)) - boards
    return np.where(boards, np.isin(near, survival), np.isin(near, birth)).astype(boards.dtype)


def soups(*shape):
    return np.random.default_rng(1).integers(0, 2, shape, np.uint8)


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S125", "B013/S258"])
@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("shape", [(1, 1), (7, 33), (70, 5, 9), (2, 3, 260, 300)])
def test_frames_follow_the_rule(rule, edges, shape):
    expected = [soups(*shape)]
    for _ in range(5):
        expected.append(plain_step(expected[-1], rule, edges))
    assert np.array_equal(
        lb.step(expected[0], 5, rule=rule, edges=edges, every=2), [expected[at] for at in (0, 2, 4, 5)]
    )


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint8, ">i4", np.int64, np.float16, np.float64])
def test_any_dtype_and_strides(dtype):
    given = soups(4, 12, 9).astype(dtype).transpose(2, 0, 1)[::-1, :, ::2]
    before, later = given.copy(), lb.step(given)
    assert later.dtype == given.dtype and np.array_equal(given, before)
    assert np.array_equal(later, plain_step(given.astype(np.uint8), "B3/S23", "dead"))


def test_a_large_array_is_converted_in_pieces():
    given = soups(2, 32, 32, 20_000).transpose(0, 3, 1, 2)
    tracemalloc.start()
    later = lb.step(given)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.2 * later.nbytes and np.array_equal(later, lb.step(given.copy()))


@pytest.mark.parametrize("rule", ["Brian's Brain", "B2/S34H", "R2,C0,S6-9,B7-8"])
@pytest.mark.parametrize("edges", ["klein", "sphere", "T12+3,12"])
def test_arrays_and_patterns_agree(rule, edges):
    if rule.startswith("R"):
        edges = "wrap"
    boards = soups(5, 12, 12)
    expected = [lb.Pattern.from_array(board, rule=rule, edges=edges).advance(7) for board in boards]
    assert np.array_equal(lb.step(boards, 7, rule=rule, edges=edges), np.stack(expected))


def test_a_cycle_is_skipped():
    glider = np.asarray(lb.Pattern("glider").with_edges("wrap", (8, 8)))
    assert np.array_equal(lb.step([glider] * 3, 32 * 10**30, edges="wrap"), [glider] * 3)


def test_an_edited_rule_file_is_read_again():
    for state in (1, 0):
        Path("Mine.rule").write_text(
            f"@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n10000{state}\n"
        )
        assert lb.step([[0, 0], [1, 0]], rule="Mine").sum() == state


@pytest.mark.parametrize(
    ("boards", "options", "error", "words"),
    [
        ([[0, 1], [1]], {}, ValueError, "one length"),
        ([[0.0, np.nan]], {}, ValueError, "nan"),
        ([[0.5]], {}, ValueError, "0.5"),
        ([[256, -1]], {}, ValueError, "256"),
        ([[0, 2]], {}, ValueError, "state 2"),
        (np.full((300, 300), 3), {}, ValueError, "state 3"),
        ([["0", "1"]], {}, ValueError, "booleans"),
        ([0, 1], {}, ValueError, "rows and columns"),
        (np.zeros((0, 3, 3)), {}, ValueError, "empty"),
        (np.broadcast_to(0, (10**6, 10**6)), {}, ValueError, "at most"),
        (np.broadcast_to(0, (10**12, 8, 8)), {}, MemoryError, "memory"),
        ([[0]], {"generations": 10**30, "every": 1}, MemoryError, "memory"),
        ([[0]], {"generations": -1}, ValueError, "negative"),
        ([[0]], {"generations": 1.5}, TypeError, "float"),
        ([[0]], {"every": 0}, ValueError, "every"),
        ([[0]], {"rule": "B9/S2"}, ValueError, "B9"),
        ([[0]], {"edges": "none"}, ValueError, "endless"),
        ([[0]], {"edges": "bent"}, ValueError, "bent"),
        ([[0]], {"rule": "B3/S23:T5,5"}, ValueError, "1x1"),
        ([[True]], {"rule": "Brian's Brain"}, ValueError, "cannot hold"),
    ],
)
def test_bad_input_is_named(boards, options, error, words):
    with pytest.raises(error, match=words):
        lb.step(boards, **options)


def test_the_classroom(monkeypatch, capsys):
    assert lb.nextGen([[0, 1, 0]] * 3) == [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    Path("in.txt").write_text("010\n010\n010\n")
    answers = iter(["absent.txt", "in.txt", "1", "y", "out.txt"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    assert lb.life() is None
    assert "No such file. Try again.\n\nGeneration:  0\n. * .\n" in capsys.readouterr().out
    assert Path("out.txt").read_text() == "000\n111\n000\n"


ENDLESS = {
    "one board": lambda: lb.step(soups(500, 500), 10**12, rule="B34/S34", edges="wrap"),
    "many boards": lambda: lb.step(soups(200, 64, 64), 10**12, rule="B34/S34", edges="wrap"),
    "tiny boards": lambda: lb.step(soups(10**6, 2, 2), 10**6, edges="wrap"),
    "search": lambda: lb.search("k", 10**12),
    "solver": lambda: lb.solve.periodic((30, 30), 7, move=(2, 1)),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_another_thread_runs_and_can_interrupt(name):
    def interrupt():
        time.sleep(0.1)
        signal.raise_signal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt).start()
        ENDLESS[name]()
    signal.signal(signal.SIGINT, before)


def test_a_forked_child_has_threads_too():
    boards = soups(5000, 32, 32)
    expected = lb.step(boards, 100)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert np.array_equal(pool.apply(lb.step, (boards, 100)), expected)


def test_a_budget_is_kept():
    lb.configure(threads=1, memory=1 << 16)
    try:
        with pytest.raises(MemoryError, match="budget"):
            lb.step(soups(2000, 2000))
    finally:
        lb.configure()
