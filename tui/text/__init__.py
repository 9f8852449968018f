"""The wording and the rules pages, in every language.

A language is a folder here, and English stands in for what it lacks; see `docs/translating.md`.
The folder holds gettext catalogues, whose ids are keys:

- `language.po`: `language.name`, what the language calls itself
- `app.po`: the screens and the command line
- `room.po` and `plain.po`: the same for the games room, and for `--plain`
- `titles.po`: `title.<game>`, `also.<game>` (other names) and `family.<family>`
- `common.po`: the notes of the rules that many games share, as `<kind>.<code>`
- `<family>.po`: `<family>.<kind>.<code>` and `<game>.<kind>.<code>`, which come before the common ones
- `rules/<game>.md`: the rules page

The kinds are `event`, `task`, `refused`, `ended`, `headline`, `standing`, `hint`, `label`, `working`,
`need` and `option`. Each game also has a `<game>.blurb`.

A text names a key by a placeholder such as `{key_hint}`, which `Words` fills in from the user's keys.
"""
