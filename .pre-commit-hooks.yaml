- id: oddsmith-embed
  name: Check that embedded odds are up to date
  entry: oddsmith embed --check
  language: rust
  types: [markdown]
- id: oddsmith-embed-installed
  name: Check that embedded odds are up to date, with the oddsmith that is installed
  entry: oddsmith embed --check
  language: system
  types: [markdown]
