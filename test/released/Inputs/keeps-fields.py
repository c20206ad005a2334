"""usage: keeps-fields.py OLD NEW. Fails if a field of the JSON in OLD is not in NEW."""

import json
import sys
from pathlib import Path


def fields(value, path=""):
    if isinstance(value, dict):
        return {each for key, inner in value.items() for each in {f"{path}.{key}"} | fields(inner, f"{path}.{key}")}
    return {each for item in value for each in fields(item, path)} if isinstance(value, list) else set()


old, new = (fields(json.loads(Path(name).read_text())) for name in sys.argv[1:])
sys.exit(f"gone: {sorted(old - new)}" if old - new else 0)
