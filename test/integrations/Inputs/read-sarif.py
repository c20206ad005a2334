"""Validates a SARIF log and prints what it says. With --apply, makes its fixes as a viewer would."""

import json
import os
import re
import sys
from pathlib import Path
from urllib.parse import unquote, urljoin, urlparse

import jsonschema

log = json.loads(Path(sys.argv[1]).read_text())
# Without the schema, sarif-schema.test is reported as skipped.
if "SARIF_SCHEMA" in os.environ:
    jsonschema.validate(log, json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text()))
(run,) = log["runs"]


def file_of(artifact):
    base = run["originalUriBaseIds"][artifact["uriBaseId"]]["uri"] if "uriBaseId" in artifact else ""
    return Path(unquote(urlparse(urljoin(base, artifact["uri"])).path))


def span(text, region):
    """The region's byte offsets in the text as UTF-16."""
    lines = [line.encode("utf-16-le") for line in text.splitlines(keepends=True)]
    return [
        len(b"".join(lines[: region[f"{end}Line"] - 1])) + 2 * (region[f"{end}Column"] - 1) for end in ("start", "end")
    ]


def describe(location):
    artifact, region = location["physicalLocation"]["artifactLocation"], location["physicalLocation"]["region"]
    text = file_of(artifact).read_text()
    start, end = span(text, region)
    return f"{artifact['uri']}:{region['startLine']} <{text.encode('utf-16-le')[start:end].decode('utf-16-le')}>"


print("successful", run["invocations"][0]["executionSuccessful"])
for notice in run["invocations"][0]["toolExecutionNotifications"]:
    where = notice["locations"][0]["physicalLocation"]["artifactLocation"]
    print(notice["level"], where["uri"], notice["message"]["text"])
for result in run["results"]:
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["id"] == result["ruleId"]
    assert rule["help"]["markdown"].startswith(f"# {rule['id']}\n")
    assert rule["fullDescription"]["text"].split()[0] == rule["help"]["markdown"].split()[2]
    # GitHub refuses a log that links to a file, and cuts what is longer.
    assert "helpUri" not in rule and len(rule["fullDescription"]["text"]) <= 1024
    assert re.fullmatch("[0-9a-f]{1,16}:[0-9]+", result["partialFingerprints"]["primaryLocationLineHash"])
    print("result", result["ruleId"], describe(result["locations"][0]))
    print("level", result["level"])
    print("fingerprint", *result["partialFingerprints"].values())
    for location in result["relatedLocations"]:
        print("related", describe(location), location["message"]["text"])
    for step in result["codeFlows"][0]["threadFlows"][0]["locations"] if "codeFlows" in result else []:
        print("step", describe(step["location"]))
    print("properties", json.dumps(result.get("properties"), sort_keys=True))

for result in reversed(run["results"] if "--apply" in sys.argv else []):
    for change in result["fixes"][0]["artifactChanges"]:
        path = file_of(change["artifactLocation"])
        text = path.read_text()
        units = text.encode("utf-16-le")
        edits = [(*span(text, each["deletedRegion"]), each["insertedContent"]["text"]) for each in change["replacements"]]
        for start, end, new in sorted(edits, reverse=True):
            units = units[:start] + new.encode("utf-16-le") + units[end:]
        path.write_text(units.decode("utf-16-le"))
