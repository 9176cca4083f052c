life identify 'Gosper gun'
life identify 'Gosper gun' --json
life identify 'space rake'
life identify 'block-laying switch engine'
life identify Max --limit 2000 --json
life census pufferfish --limit 2000 --json
life identify xq4_153 --rule HighLife
echo 'x = 0, y = 0, rule = HighLife\n2b3o$bo2bo$o3bo$o2bo$3o!' | life identify
