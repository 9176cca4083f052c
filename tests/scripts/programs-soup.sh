life soup 12x3 --seed 7
life soup 12x3 --seed 7 --density 10% --edges wrap
life soup 1000x1000 --seed 1 --density 0.3 --json
life soup 12x0
life soup 12x3 --density 2
