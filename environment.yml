name: nbcore
channels:
  - conda-forge
dependencies:
  - python=3.13
  - pip
  - pip:
      - beautifulsoup4==4.15.0
      - contourpy==1.3.3
      - ipywidgets==8.1.9
      - jupyterlab==4.7.0
      - jupyterlab-deck==0.2.0
      - latex2mathml==3.81.1
      - matplotlib==3.11.2
      - nbconvert==7.17.2
      - numpy==2.4.6
      - openpyxl==3.1.5
      - pandas==3.1.2
      - pillow==13.0.0
      - scipy==1.17.1
      - tqdm==4.70.2
      - hatchling==1.33.0
      - hypothesis==6.179.0
      - mypy==2.5.0
      - nbval==0.11.0
      - playwright==1.66.1
      - pytest==9.2.0
      - ruff==0.17.8
      - scikit-learn==1.9.1
      - -e .
