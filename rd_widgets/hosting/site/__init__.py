"""The whole product as a static JupyterLite site.

It is JupyterLite's Notebook app with our own page round it, and leans on one pinned release. To
move on, change `parts.toml`, check `licences/`, and run `tests/browser/test_site*.py -m ""`.
"""
