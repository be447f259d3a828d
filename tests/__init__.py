import os

# Set before NumPy loads: test workers already fill the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Tests start many processes, and each would compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
