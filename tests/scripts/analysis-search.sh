life search --seed k_demo --soups 40 --limit 2000
life search --seed k_demo --soups 1 --json
life soup --id k_demo0
life soup --id k_demo0 | life census
life search --seed k_demo --soups 100 --rule Seeds
life search --seed k_demo --soups 100 --shard 0/3
