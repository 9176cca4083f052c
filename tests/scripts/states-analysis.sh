echo 'x = 2, y = 2, rule = /2/3\nBA$BA!' | life identify
echo 'x = 3, y = 3, rule = WireWorld\n.A$B.C$.C!' | life identify
echo 'x = 3, y = 3, rule = LifeHistory\nBA$2.C$3A!' | life identify
echo 'x = 2, y = 9, rule = /2/3\nBA$BA6$BA$BA!' | life census
echo 'x = 9, y = 3, rule = LifeHistory\n.A6.F$2.A$3A!' | life identify
echo 'x = 4, y = 3, rule = LifeHistory\n.A$2.A$3AF!' | life identify
echo 'x = 5, y = 2, rule = LifeHistory\n2A2.F$2A!' | life census
echo 'x = 9, y = 9, rule = LifeHistory\n.A$2.A$3A50$50.F!' | life census
life search --rule 23/3/3 --seed test --soups 3
echo 'x = 1, y = 1, rule = WireWorld\nC!' | life census
life search --rule R2,C0,S5-9,B7-8 --seed test --soups 3
