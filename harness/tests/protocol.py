"""Holds the lines that passed between dune-verify and the example port to the protocol's schema."""

import json
import sys
from pathlib import Path

from jsonschema_rs import Draft202012Validator

folder = Path(sys.argv[1])
validator = Draft202012Validator(json.loads((folder / "protocol.json").read_text()))
for name in ("asked", "answered"):
    lines = (folder / name).read_text().splitlines()
    assert len(lines) > 2, name
    for line in lines:
        validator.validate(json.loads(line))
assert not validator.is_valid({"id": 1, "changes": {"unit.22.load": "full"}})
