"""Checks a folder that `export` wrote, as a port's author would use it."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from jsonschema_rs import Draft202012Validator, meta

folder = Path(sys.argv[1])
schema = json.loads((folder / "schema.json").read_text())
fields = json.loads((folder / "fields.json").read_text())["descriptions"]
meta.validate(schema)
validator = Draft202012Validator(schema)

files = sorted(folder.glob("*.jsonl"))
assert len(files) >= 21
for path in files:
    lines = path.read_text().splitlines()
    assert lines, path
    for vector in map(json.loads, lines[:: len(lines) // 40 + 1]):
        validator.validate(vector)
        for name in (name.split(".") for step in vector["steps"] for name in step["changes"]):
            assert name[-1] in fields[name[0]], name
vector["case"]["actions"][0]["do"] = "dance"
assert not validator.is_valid(vector)


def port(vectors):
    return subprocess.run([sys.executable, Path(__file__).parent / "../examples/port/refine.py", vectors]).returncode


assert port(folder / "refine.jsonl") == 0
with tempfile.NamedTemporaryFile("w") as edited:
    edited.write((folder / "refine.jsonl").read_text().replace('"unit.22.load":97', '"unit.22.load":96'))
    edited.flush()
    assert port(edited.name) == 1
print(f"{len(files)} files of vectors are sound")
