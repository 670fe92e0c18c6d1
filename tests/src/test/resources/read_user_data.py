"""Prints, as JSON, what Python's own MIME and TOML parsers find in a node's user data."""

import email
import json
import pathlib
import subprocess
import sys
import tomllib

import yaml


def read_part(part):
    body = part.get_payload(decode=True).decode()
    if part.get_content_type() == "application/node.eks.aws":
        return yaml.safe_load(body)
    subprocess.run(["bash", "-n"], input=body.encode(), check=True)
    return body


data = pathlib.Path(sys.argv[1]).read_bytes()
if data.startswith(b"MIME-Version"):
    print(json.dumps([read_part(part) for part in email.message_from_bytes(data).get_payload()]))
else:
    print(json.dumps(tomllib.loads(data.decode())))
