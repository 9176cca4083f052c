life run xq5_27 -g 5
life run xq5_27 -g 5 --rule tlife
life soup --id mine.rle:1
life run 'Gosper glider gun' -g 3 | life diff 'Gosper glider gun' - --up-to phase
life diff acorn glider --up-to phase
life convert block --size 4x4 | life diff - block --up-to shift
life convert glider --size 8x8 --edges wrap -o ~/whole.rle
life run ~/whole.rle -g 15 | life diff ~/whole.rle - --up-to phase
life convert ~/whole.rle --shift 4,3 | life diff ~/whole.rle - --up-to shift
life convert ~/whole.rle --shift 4,3 | life diff ~/whole.rle - --up-to phase
echo '* *\n* *' | life info
echo 'x = 4, y = 2, rule = LifeHistory\n2A2B$2A2B!' | life run -g 10 --rule LifeInvestigator
