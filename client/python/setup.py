"""Generates the package eigendex.v1 from the API's proto files, then builds as usual."""

import re
import shutil
from importlib.resources import files
from pathlib import Path

from grpc_tools import protoc
from setuptools import setup

PROTO = Path("../../proto")
GENERATED = Path("src/eigendex/v1")

# A source distribution has no proto files, and holds the generated code already.
if PROTO.is_dir():
    shutil.rmtree(GENERATED, ignore_errors=True)
    includes = [f"-I{PROTO}", f"-I{files('grpc_tools') / '_proto'}"]
    sources = map(str, PROTO.glob("eigendex/v1/*.proto"))
    if protoc.main(["protoc", *includes, "--python_out=src", "--pyi_out=src", *sources]):
        raise SystemExit("protoc failed")
    (GENERATED / "__init__.py").touch()

# Generated code loads on no protobuf older than its generator.
header = (GENERATED / "service_pb2.py").read_text()
(generator,) = re.findall(r"Protobuf Python Version: (\S+)", header)
setup(install_requires=["grpcio>=1.71", f"protobuf>={generator}", "googleapis-common-protos>=1.70"])
