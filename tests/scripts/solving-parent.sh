life solve parent glider --max-population 5 --json
life solve parent block --max-population 2
life solve parent pulsar --margin 0 --max-population 3 --json
echo '000\n010\n000' | life solve parent
echo '111\n111\n111' | life solve parent -g 2
life solve parent blinker --outside free --max-population 2
life solve parent pulsar -g 9 --seconds 0 --json
life solve parent glider --rule WireWorld
life solve parent glider --rule B017/S1
life solve parent glider --margin 5000
life solve parent glider --outside free --margin 1
life solve parent '!'
