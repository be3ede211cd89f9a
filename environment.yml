# micromamba create -f environment.yml
# A test keeps this list equal to the one in pyproject.toml.
name: localregret
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  - beautifulsoup4>=4.13
  - clarabel>=0.9
  - cloudpickle>=3
  - filelock>=3.13
  - ipykernel>=6.29
  - ipython>=8.20
  - jinja2>=3.1
  - joblib>=1.5
  - jupyterlab>=4.2
  - markdown-it-py>=3
  - matplotlib-base>=3.9
  - matplotlib-inline>=0.1.6
  - mdit-py-plugins>=0.4
  - nbconvert-core>=7.16
  - nbformat>=5.10
  - numba>=0.62,<0.69
  - numpy>=2
  - pandas>=2.2
  - papermill>=2.6
  - pillow>=10
  - platformdirs>=4.6
  - pyarrow>=16
  - pydantic>=2.8
  - pylatexenc>=2.10
  - python-calamine>=0.4
  - rich>=13.7
  - scipy>=1.13
  - seaborn-base>=0.13
  - typer>=0.18
  - pip:
      # conda-forge's build calls itself cvxpy, so pip would install this over it.
      - cvxpy-base>=1.6
      - latex2mathml>=3.80
      - ruamel-yaml>=0.18
      - snakemake>=9.27,<10
      - typst>=0.14
      - --editable=.
