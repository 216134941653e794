# postBuild installs the rest, at the versions in constraints.txt.
name: rd-widgets
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
