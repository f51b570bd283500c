# What Binder builds. It reads "python=3.12" but not "python>=3.12", and it installs this
# package only because of the last line.
name: cardlib
channels:
  - conda-forge
dependencies:
  - python=3.12
  - anywidget>=0.9.18
  - ipywidgets>=8.1
  - jinja2
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - nbformat
  - nbval>=0.11
  - numpy>=2.0
  - psutil
  - pytest>=8.2
  - tqdm
  - pip
  - pip:
      - -e .
