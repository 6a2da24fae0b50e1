"""Works out what importing some files would do to a world. Nothing here changes it.

- `known` reads what the world has, and what earlier files said of it.
- `sheets` sorts the files' contents by character.
- `characters` and `items` say who is who and what is what, and put their doubts in `questions`.
- `plan` turns that into a step for each item, whose fields `edits` merges.
- `report` is the plan as clients see it.
"""
