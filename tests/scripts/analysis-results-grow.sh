life search --seed k --soups 1 -o ~/k.ron --json
life search --seed k --soups 2 -o ~/k.ron --json
life search --seed k --soups 1 -o ~/k.ron
life search --seed m --soups 1 -o ~/m.ron --json
life merge ~/m.ron ~/k.ron
life merge --any-seed ~/m.ron ~/k.ron -o ~/sum.ron
life merge --any-seed ~/sum.ron ~/k.ron
life search --seed k --soups 3 -o ~/sum.ron
life search --seed k --soups 99 --shard 1/99 -o ~/long.ron --json
life search --seed k1 --soups 1 -o ~/k1.ron --json
life merge --any-seed ~/long.ron ~/k1.ron
