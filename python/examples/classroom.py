"""The classroom exercise: a function for the next generation, and a dialogue around it."""

from lifeboard import life, nextGen

glider = [
    [0, 1, 0, 0],
    [0, 0, 1, 0],
    [1, 1, 1, 0],
    [0, 0, 0, 0],
]
for row in nextGen(glider):
    print(*row)

# It asks for a file with rows of 0 and 1.
life()
