"""What random boards come to under each rule that is one digit away from Life."""

import numpy as np

import lifeboard as lb

boards = np.stack([lb.soup((64, 64), seed=seed) for seed in range(64)])


def toggled(digits: str, digit: str) -> str:
    return "".join(sorted(set(digits) ^ {digit}))


rules = [f"B{toggled('3', digit)}/S23" for digit in "12345678"] + [
    f"B3/S{toggled('23', digit)}" for digit in "012345678"
]
print(f"{'rule':10} density  changing")
for rule in ["B3/S23", *rules]:
    late = lb.step(boards, 500, rule=rule, edges="wrap")
    # Still lifes and oscillators of period 2 or 3 are the same again after 6 generations.
    changing = lb.step(late, 6, rule=rule, edges="wrap") != late
    print(f"{rule:10} {late.mean():7.3f} {changing.mean():9.3f}")
