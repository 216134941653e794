"""From one of Python's errors to what a beginner has most likely done wrong.

Syntax errors are found from the program's own tokens, since Python's messages change with each
version. Of several, the one nearest the top is told.

To add a guess, yield a `Diagnosis` with its `corrected` program, and add the slip to
`tests/execution/beginners_programs.py`. A new kind of mistake needs a concept, in `mistakes.py`.

broken_lines.py      one line that Python cannot read
syntax_errors.py     lines that do not fit together
name_errors.py       a name with no value
type_errors.py       a value that is used wrongly
silent_mistakes.py   what raises nothing, and so is named only when the answer fails
"""
