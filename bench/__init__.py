"""pngr beside pangenome-range: `python -m bench --help`."""
