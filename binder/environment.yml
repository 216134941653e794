name: rd-widgets
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  # Binder's own, older pair runs widget callbacks on a second thread while a cell executes.
  - jupyterlab>=4.6.4,<5
  - ipykernel>=7.1
