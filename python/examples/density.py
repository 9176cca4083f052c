"""How the density of a random torus falls with time, for 50 seeds. It writes density.png."""

import matplotlib.pyplot as plt
import numpy as np

import lifeboard as lb

SEEDS, SIDE, GENERATIONS, EVERY = 50, 64, 1000, 10

boards = np.stack([lb.soup((SIDE, SIDE), seed=seed) for seed in range(SEEDS)])
# The axes are time, seed, row and column.
frames = lb.step(boards, GENERATIONS, edges="wrap", every=EVERY)
densities, times = frames.mean(axis=(2, 3)), np.arange(len(frames)) * EVERY
print(f"The density falls from {densities[0].mean():.2f} to {densities[-1].mean():.2f}.")

plt.plot(times, densities, color="lightsteelblue", linewidth=0.5)
plt.plot(times, densities.mean(axis=1), color="navy")
plt.xlabel("generation")
plt.ylabel("density")
plt.savefig("density.png")
