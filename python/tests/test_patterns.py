import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import lifeboard as lb
from lifeboard import Pattern

GLIDER = Pattern("glider")
RULE = "@RULE Fading\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n"


def test_each_way_to_make_one():
    cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
    array = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    alike = [Pattern("bo$2bo$3o!"), Pattern(".O.\n..O\nOOO"), Pattern.from_cells(cells), Pattern.from_array(array)]
    assert {GLIDER, *alike} == {GLIDER} and GLIDER != GLIDER.with_rule("HighLife")
    assert (GLIDER.cells(), np.asarray(GLIDER).tolist(), Pattern("xq4_153").population) == (cells, array, 5)
    assert Pattern.from_cells(np.array([[5, -7, 2]]), rule="WireWorld").state(5, -7) == 2
    assert not Pattern() and np.asarray(Pattern()).shape == (0, 0)


def test_numbers_of_any_size():
    far = GLIDER.advance(2**20000)
    assert far == GLIDER.shift(2**19998, 2**19998) and far.cells()[0] == (2**19998 + 1, 2**19998)
    assert far.census().generation == 2**20000 and "about 2**" in repr(far)
    assert GLIDER.advance(-4) == GLIDER.shift(-1, -1)


def test_operators_are_those_of_sets():
    one, other = (lb.soup((20, 20), seed=seed).with_edges("none") for seed in (1, 2))
    for operator in ("__or__", "__and__", "__xor__", "__sub__"):
        assert set(getattr(one, operator)(other).cells()) == getattr(set(one.cells()), operator)(set(other.cells()))
    assert one.crop(3, 4, 5, 6).cells() == [(x, y) for x, y in one.cells() if 3 <= x < 8 and 4 <= y < 10]
    assert np.array_equal(GLIDER.transform("rot90"), np.rot90(GLIDER, -1))


def test_a_board_loses_no_cell():
    torus = Pattern().with_edges("wrap", (8, 8))
    assert (torus | GLIDER.shift(8, 16)) == GLIDER and (GLIDER | torus).surface == "T8,8"
    assert (GLIDER.advance(8) | torus).generation == 8
    assert (GLIDER.with_edges("dead", (3, 3)) - GLIDER.shift(1, 0)).population == 3
    with pytest.raises(ValueError, match="no room"):
        GLIDER.with_edges("dead", (3, 3)).shift(1, 0)


def test_true_states_under_b0():
    board = Pattern.from_array(np.zeros((2, 3)), rule="B0/S8", edges="wrap")
    assert np.asarray(board.advance()).all() and Pattern(rule="B0/S").advance().to_array((0, 0, 2, 2)).all()


def test_an_array_comes_back_from_the_plane():
    array = np.eye(3, dtype=np.uint8)
    assert np.array_equal(Pattern.from_array(array, rule="AntiLife").to_array((0, 0, 3, 3)), array)


def test_an_edit_keeps_the_notes_of_a_file_alone():
    assert (GLIDER | Pattern("block").shift(9, 9)).name is None
    GLIDER.save("mine.rle")
    (lb.load("mine.rle") | GLIDER.shift(9, 9)).with_rule("HighLife").with_notes(author="Me").save("mine.rle")
    assert (lb.load("mine.rle").name, lb.load("mine.rle").population) == ("glider", 10)


@pytest.mark.filterwarnings("error")
def test_pickles_keep_everything():
    Path("Fading.rule").write_text(RULE)
    noted = GLIDER.shift(-(10**30), 5).advance(3).with_notes(name=" A\nB", author="C", comments=["", "D"])
    patterns = [noted, Pattern(), lb.soup((9, 7), rule="B017/S1").advance(), Pattern("A$2.B!", rule="Fading")]
    patterns += [lb.soup((6, 6), edges="klein"), Pattern("glider", rule="B017/S1").advance()]
    patterns += [lb.soup((8, 8), rule="B03/S23", edges="wrap").advance()]
    stored = pickle.dumps(patterns)
    Path("Fading.rule").unlink()
    for old, new in zip(patterns, pickle.loads(stored), strict=True):
        for field in ("rule", "surface", "generation", "name", "author", "comments"):
            assert getattr(old, field) == getattr(new, field)
        assert new == old == copy.deepcopy(old) and new.advance(3) == old.advance(3)


def test_a_save_loses_nothing_unasked():
    Path("table.csv").write_text("0;1;0\n0;1;0\n0;1;0\n")
    lb.load("table.csv").advance().save("table.csv")
    assert Path("table.csv").read_text() == "0;0;0\n1;1;1\n0;0;0\n"
    with pytest.warns(UserWarning, match="rule"):
        GLIDER.with_rule("HighLife").save("glider.cells")
    GLIDER.save("glider.rle")
    with pytest.raises(OSError, match="force=True"):
        lb.load("glider.rle").save("glider.rle", "life106")
    assert lb.load(Path("glider.rle")).name == "glider"


def test_a_loaded_picture_is_not_drawn_over_unasked():
    pixels = GLIDER.picture(cell_size=1)
    pixels.save("board.png")
    board = lb.load("board.png")
    with pytest.raises(OSError, match="force=True"):
        board.save("board.png")
    assert Path("board.png").read_bytes() == pixels.data
    board.save("board.png", force=True)
    assert Path("board.png").read_bytes() == board.picture().data


def test_a_rule_file_goes_along():
    Path("Fading.rule").write_text(RULE)
    Path("elsewhere").mkdir()
    Pattern("A!", rule="Fading").save("elsewhere/cell.rle")
    Path("Fading.rule").unlink()
    assert lb.load("elsewhere/cell.rle").advance().state(0, 0) == 2


def test_analyses():
    gun, census = Pattern("Gosper glider gun"), Pattern("R-pentomino").census(places=True)
    assert (gun.identify().kind, gun.identify().growth.period, GLIDER.identify(full=True).heat) == ("gun", 30, 4)
    assert (census.lifespan, census.objects[0].name, len(census.objects[0].places)) == (1103, "block", 8)
    assert pickle.loads(pickle.dumps(census)) == census
    ash = census.pattern
    gliders = ash.find("glider", symmetry=True, phase=True)
    assert len(gliders) == 6 and set(gliders) == {part for part in ash.split() if part.name == "glider"}
    assert ash.replace("block", Pattern()).population == ash.population - 32
    best = gun.fit("eater", near=(30, 16))[0]
    assert (gun | best.piece).advance(600).identify().kind == "oscillator"
    assert gun.fit(best.piece)[0].effect == best.effect


def test_pictures():
    large = lb.soup((3000, 3000))
    assert "<svg" in GLIDER._repr_svg_() and GLIDER._repr_png_() is None and "<svg" in Pattern()._repr_svg_()
    assert large._repr_png_().startswith(b"\x89PNG") and large._repr_svg_() is None
    assert bytes(GLIDER.animate()).startswith(b"GIF89a") and "image/gif" in GLIDER.animate(8)._repr_html_()
    GLIDER.save("glider.png")
    assert Path("glider.png").read_bytes() == GLIDER.picture().data


def test_searches():
    parts = [pickle.loads(pickle.dumps(lb.search("k", 90, shard=(index, 3)))) for index in (1, 2, 3)]
    parts[0].save("first.ron")
    whole = lb.search("k", 90)
    assert lb.merge(["first.ron", *parts[1:]]).objects == whole.objects
    assert lb.soup(whole.longest[0].id).census().lifespan == whole.longest[0].lifespan
    with pytest.warns(UserWarning, match="60 of 90"):
        assert lb.merge(parts[1:]).missing == [1]
    with pytest.raises(OSError, match="not replaced"):
        parts[1].save("first.ron")
    with pytest.raises(ValueError, match="any_seed=True"):
        lb.merge([whole, lb.search("other", 1)])


def test_collisions():
    assert len(lb.collide(2)) == 71
    blocks = lb.collide(2, makes="block")
    assert blocks and all(found.pattern.advance(500).identify().name == "block" for found in blocks)
    assert all(not found.pattern.advance(500) for found in lb.collide(1, target="block", makes=Pattern()))


def test_solving():
    letter = Pattern("3o$bo$bo$bo!")
    assert letter.parent(2).advance(2) == letter
    assert lb.solve.parent("block", max_population=2).answer == "none"
    assert (
        lb.solve.periodic((4, 4), goal="count").count == len(set(lb.solve.periodic((4, 4), goal="all").patterns)) == 82
    )
    assert lb.solve.periodic("OO?\nO??\n??O", margin=1, goal="smallest").smallest
    assert lb.solve.periodic(Pattern("3o!"), margin=3, goal="smallest").pattern.population == 7
    assert lb.solve.catalyst("glider", (4, 4, 6, 6), 16, clean=True, goal="smallest").pattern.population == 12
    assert lb.solve.grid("* * *\n\n0 0 0", goal="count", symmetry="flip-horizontal").count == 3
    assert lb.solve.periodic((30, 30), 7, move=(2, 1), seconds=0).answer == "unknown"


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Pattern("glidr"), ValueError, "glider"),
        (lambda: Pattern("x = 1, y = 1\n2o$%!"), ValueError, "line 2"),
        (lambda: lb.load("absent.rle"), FileNotFoundError, "absent.rle"),
        (lambda: GLIDER.save("absent/glider.rle"), OSError, "absent"),
        (lambda: GLIDER | GLIDER.with_rule("HighLife"), ValueError, "B36/S23"),
        (lambda: GLIDER.transform("spin"), ValueError, "rot90"),
        (lambda: GLIDER.crop(0, 0, -1, 1), ValueError, "negative"),
        (lambda: GLIDER.with_edges("wrap"), ValueError, "size"),
        (lambda: GLIDER.with_edges("wrap", (2, 2)), ValueError, "does not fit"),
        (lambda: Pattern("C!", rule="WireWorld").with_rule("Life"), ValueError, "lacks"),
        (lambda: Pattern.from_cells([(0, 0, 2)]), ValueError, "state 2"),
        (lambda: Pattern("acorn").advance(-1), ValueError, "rewound"),
        (lambda: Pattern("Gosper glider gun").advance(2**100).cells(), MemoryError, "memory"),
        (lambda: np.asarray(GLIDER | GLIDER.shift(10**9, 10**9)), ValueError, "at most"),
        (lambda: lb.soup((10**9, 10**9)), ValueError, "at most"),
        (lambda: lb.search("k", 10, shard=(0, 3)), ValueError, "shard"),
        (lambda: lb.step(GLIDER), TypeError, "advance"),
        (lambda: lb.soup("16x16"), ValueError, "width, height"),
        (lambda: lb.merge([]), ValueError, "nothing"),
        (lambda: lb.solve.periodic((3, 3), 10**9), ValueError, "too large"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
