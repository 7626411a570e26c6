"""Fits scikit-learn's PCA, by its fastest solver for the data, for each line of input."""

import sys
import time
from collections.abc import Callable

import numpy as np
import sklearn
from sklearn.decomposition import PCA

SHARE = 0.95


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(vectors_file: str, length: str, our_components: str) -> None:
    vectors = np.fromfile(vectors_file, "<f4").reshape(-1, int(length))
    tall = len(vectors) > int(length)
    centred = vectors - vectors.mean(axis=0, dtype=np.float64)
    values = np.linalg.eigvalsh(centred.T @ centred if tall else centred @ centred.T)[::-1]
    captured = np.cumsum(values) / values.sum()
    # The randomised solver cannot look for a share, so it is told the count for free.
    solvers = [
        PCA(int(np.searchsorted(captured, SHARE)) + 1, svd_solver="randomized"),
        PCA(SHARE, svd_solver="covariance_eigh" if tall else "full"),
    ]
    fastest = min(solvers, key=lambda solver: seconds(lambda: solver.fit(vectors)))
    print(f"scikit-learn {sklearn.__version__} ({fastest.svd_solver})", flush=True)
    for _ in sys.stdin:
        fastest.fit(vectors)
        print(captured[int(our_components) - 1], flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
