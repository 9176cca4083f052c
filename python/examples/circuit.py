"""Builds a gun whose stream is turned by a Snark and ends in an eater, checks it, and writes circuit.rle."""

import lifeboard as lb


def leaving(scene: lb.Pattern, generations: int) -> tuple[int, int]:
    """Where the glider that has flown furthest from the gun is, after some time."""
    gliders = [copy.cells()[0] for copy in scene.advance(generations).find("glider", symmetry=True, phase=True)]
    return max(gliders, key=lambda cell: abs(cell[0]) + abs(cell[1]))


gun = lb.Pattern("Simkin glider gun")

# Of all the ways to put a Snark there, take one that makes a new stream and harms nothing.
fits = gun.fit("Snark", near=leaving(gun, 400), reach=10)
turn = next(fit for fit in fits if fit.stopped and fit.made and not fit.destroyed)
print(turn.effect)
turned = gun | turn.piece

stop = turned.fit("eater 1", near=leaving(turned, 800))[0]
print(stop.effect)

# Nothing leaves any more, so the whole must repeat.
running = (turned | stop.piece).advance(2000)
identity = running.identify()
assert identity.kind == "oscillator", identity
print(f"The circuit is an oscillator of period {identity.period}.")
running.with_notes(name="Gun, Snark and eater").save("circuit.rle")
