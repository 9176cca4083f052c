life search --seed k --soups 8 --shard 1/8 -o ~/1.ron --json
life search --seed k --soups 8 --shard 3/8 -o ~/3.ron --json
life search --seed k --soups 8 --shard 3/8 -o ~/3.ron --json
life search --seed k --soups 8 --shard 2/8 -o ~/3.ron
life search --seed k --soups 8 --shard 2/8 -o ~/2.ron --rule tlife --json
life merge ~/3.ron ~/1.ron -o ~/sum.ron
cat ~/sum.ron
life merge ~/sum.ron ~/1.ron
life merge ~/1.ron ~/2.ron
life merge ~/1.ron -o ~/sum.ron --json
cat ~/1.ron | life merge --json
life merge samples/good/glider.rle
life soup 3x3 -o ~/1.ron
life info ~/1.ron
