life show pulsar
life show 'Gosper gun' --columns 20
life show glider --view -2,-1,4x4
echo ! | life show
life watch glider
