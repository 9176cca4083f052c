life soup --id k_demo0 --symmetry D4_x1
life search --seed k_demo --soups 2 --symmetry d8_1
life search --seed k_demo --soups 1 --symmetry C4_1 --rule B2/S34H --json
life soup --id k_demo0 --symmetry D3
life soup 8x8 --symmetry C1
