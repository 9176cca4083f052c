life identify 'Gosper glider gun' 'space rake' diehard Max
life identify diehard --json
life identify acorn --limit 500 --json
life identify 'Gosper glider gun' diehard --csv
life compose 'Gosper glider gun' eater@30014,30000 | life identify
