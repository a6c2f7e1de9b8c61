"""Drops the values of associated types from a file of rustdoc's JSON.

cargo-semver-checks does not compare them, and some nest deeper than it can parse.
"""

import json
import sys
from pathlib import Path

file = Path(sys.argv[1])
crate = json.loads(file.read_text())
for item in crate["index"].values():
    if "assoc_type" in item["inner"]:
        item["inner"]["assoc_type"]["type"] = None
file.write_text(json.dumps(crate))
