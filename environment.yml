# What Binder builds. It reads "python=3.12" but not "python>=3.12", and it installs this
# package only because of the last line.
name: cardlib
channels:
  - conda-forge
dependencies:
  - python=3.12
  - anywidget>=0.9.18
  - cattrs>=24.1
  - filelock>=3.13
  - ipython>=8.20
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - latex2mathml>=3.77
  - matplotlib-base>=3.9
  - mistune>=3.0
  - nbformat>=5.10
  - nbval>=0.11
  - numpy>=2.0
  - psutil>=6.0
  - pytest>=8.2
  - pyyaml>=6.0
  - python-tzdata>=2024.1
  - tqdm>=4.66
  - pip
  - pip:
      - -e .
