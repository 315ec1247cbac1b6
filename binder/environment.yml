# Binder reads only python=X.Y. postBuild installs the rest, at the versions that CI tests.
name: mlreview
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
