# conda env create -f environment.yml && conda activate mlreview && mlreview lab
name: mlreview
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - contourpy>=1.2.1
  - ipywidgets>=7.7.1
  - jupyterlab>=4.2.5
  - latex2mathml>=3.77.0
  - matplotlib-base>=3.9.2
  - mistune>=3.0.2
  - numpy>=2.0.2
  - pillow>=10.4.0
  - platformdirs>=4.2.2
  - psutil>=5.9.5
  - scikit-learn>=1.5.2
  - scipy>=1.13.1
  - threadpoolctl>=3.5.0
  - voila>=0.5.8
  - pip
  - pip:
      - -e .
