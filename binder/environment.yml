name: rd-widgets
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - jupyterlab>=4.6.4,<5
  - ipykernel>=7.1
