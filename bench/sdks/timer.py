"""Makes the call that each line of input names, and prints the milliseconds it took."""

import json
import sys
from pathlib import Path
from time import perf_counter

from eigendex import Client, Item

client = Client(sys.argv[1])
print("ready", flush=True)
for line in sys.stdin:
    name, method, arguments, options = json.loads(line)
    target = client.gallery(name) if name else client
    if method == "enroll_all":
        arguments = [[Item(file) for file in Path(arguments[0]).iterdir()]]
    start = perf_counter()
    result = getattr(target, method)(*arguments, **options)
    if method == "reindex":
        result.wait()
    print((perf_counter() - start) * 1e3, flush=True)
