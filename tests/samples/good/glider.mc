[M2] (golly 3.3)
#R B3/S23
#G 12
#N Glider
$$..*$...*$.***$
4 0 0 0 1
