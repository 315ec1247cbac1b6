# conda env create -f environment.yml && conda activate mlreview && mlreview lab
name: mlreview
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - contourpy>=1.2.1
  - filelock>=3.16.1
  - ipython>=7.34.0
  - ipywidgets>=7.7.1
  - jinja2>=3.1.4
  - jupyter_core>=5.7.2
  - jupyter_server>=2.14.0
  - jupyterlab>=4.2.5
  - latex2mathml>=3.77.0
  - matplotlib-base>=3.9.2
  - mistune>=3.0.2
  - nbclient>=0.10.0
  - nbconvert>=7.16.4
  - nbformat>=5.10.4
  - numpy>=2.0.2
  - pillow>=10.4.0
  - platformdirs>=4.2.2
  - psutil>=5.9.5
  - pygments>=2.18.0
  - rich>=13.7.1
  - scikit-learn>=1.5.2
  - scipy>=1.13.1
  - threadpoolctl>=3.5.0
  - tornado>=6.4.1
  - traitlets>=5.7.1
  - voila>=0.5.8
  - pip
  - pip:
      - -e .
