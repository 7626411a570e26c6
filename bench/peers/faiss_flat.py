"""Searches FAISS's IndexFlatL2 with a whole batch of queries for each line of input."""

import sys

import faiss
import numpy as np


def main(points_file: str, queries_file: str, dimensions: str, top: str, threads: str) -> None:
    faiss.omp_set_num_threads(int(threads))
    points, queries = (
        np.fromfile(file, "<f4").reshape(-1, int(dimensions))
        for file in (points_file, queries_file)
    )
    index = faiss.IndexFlatL2(int(dimensions))
    index.add(points)
    print(f"FAISS {faiss.__version__}", flush=True)
    for _ in sys.stdin:
        index.search(queries, int(top))
        print("done", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
