"""Small puzzles for the widgets' tests, which should not change when the catalogue does."""

from rd_widgets.puzzles.reading import from_toml

CROSSING = from_toml("""
format = 1
title = "Crossing"
rounds = 2
par = 6
hints = ["Stones come first."]
villages = {west = [20, 60], east = [188, 60]}
islands = {A = [70, 60], B = [128, 60], C = [100, 110]}
you = {colour = "red", home = "west", goal = "east", planks = [1, 2, 3, 4]}
""")
CROSSING_SOLUTION = (
    "stone2 A B; plank2 2 A-west 3 A-B; plank 4 B-east; move2 A-B; move B-east\nmove east"
)

MARKUP = '<img src=x onerror="window.hacked=1"><b id="bold">&amp;</b>'
MARKED_UP = from_toml(f"""
format = 1
title = '{MARKUP}'
brief = '{MARKUP}'
hints = ['{MARKUP}']
rounds = 1
villages = {{west = [20, 60], east = [120, 60]}}
islands = {{A = [70, 60]}}
you = {{colour = "red", home = "west", goal = "east"}}
""")
