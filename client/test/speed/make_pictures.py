"""Writes pictures so small that the time to enroll one is mostly the SDK's and the network's."""

from pathlib import Path
from random import Random

Path("small").mkdir()
random = Random(1)
for i in range(4000):
    Path(f"small/{i}.pgm").write_bytes(b"P5 16 16 255\n" + random.randbytes(256))
