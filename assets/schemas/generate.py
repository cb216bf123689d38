#!/usr/bin/env python3
"""Writes kubernetes.tsv from the schemas in the source of the k8s-openapi crate."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

Schema = dict[str, Any]
# By Rust path: the id, the kind if it is one, and the schema.
Types = dict[str, tuple[str, str, Schema]]

VERSION = "v1_34"
FOLDER = Path(__file__).parent
HEADER = """\
# The types of the Kubernetes API. Written by generate.py; do not edit.
# Names and descriptions: Copyright The Kubernetes Authors, Apache-2.0, by way of k8s-openapi.
# Columns: the type's id; for a kind, its apiVersion and name; its description and fields.
# A field is its name, type, whether it is required, and description.
"""
# Types that are not structs in JSON. A schema holds schemas without end, so it is left open.
SPECIAL = {
    "Quantity": "quantity",
    "IntOrString": "int-or-string",
    "Time": "time",
    "MicroTime": "time",
    "JSONSchemaProps": "any",
}


def crate_source() -> Path:
    command = ["cargo", "metadata", "--locked", "--format-version=1"]
    packages = json.loads(subprocess.check_output(command, cwd=FOLDER))["packages"]
    manifest = next(p["manifest_path"] for p in packages if p["name"] == "k8s-openapi")
    return Path(manifest).parent / "src" / VERSION


def schema_in(source: str) -> Schema:
    """The argument of `json_schema!` is JSON but for trailing commas and references."""
    text = source.split("json_schema!(")[1].split("\n        })")[0] + "\n}"
    reference = r"\(?__gen\.subschema_for::<([\w:]+)>\(\)(?!;)\)?"
    text = re.sub(reference, r'{"$ref": "\1"}', text)
    described = r'\(\{\n.*::<([\w:]+)>.*\n.*"description"\.into\(\), (".*")\.into\(\)\);\n.*\n *\}\)'
    text = re.sub(described, r'{"$ref": "\1", "description": \2}', text)
    schema: Schema = json.loads(re.sub(r",\n *(?=[}\]])", "", text))
    return schema


def type_of(schema: Schema, types: Types) -> str:
    if "$ref" in schema:
        id, _, target = types[schema["$ref"]]
        return SPECIAL.get(id.split(".")[-1], id if "properties" in target else "any")
    match schema.get("type"), schema.get("format"):
        case "array", _:
            return "[]" + type_of(schema["items"], types)
        case "object", _:
            return "map[string]" + type_of(schema.get("additionalProperties", {}), types)
        case "string", "byte":
            return "bytes"
        case "integer", format:
            return str(format or "int64")
        case name, _:
            return str(name or "any")


def main() -> None:
    root = crate_source()
    types: Types = {}
    for path in root.rglob("*.rs"):
        source = path.read_text(encoding="utf-8")
        found = re.search(r'JsonSchema for (\w+) \{\n.*\n *"(.*)"\.into', source)
        if found:
            names = re.findall(r'const (?:API_VERSION|KIND): &\'static str = "(.*)"', source)
            rust_path = "::".join(["crate", *path.parent.relative_to(root).parts, found[1]])
            types[rust_path] = (found[2], "/".join(names), schema_in(source))
    lines = []
    for id, kind, schema in types.values():
        if "properties" in schema and id.split(".")[-1] not in SPECIAL:
            required = schema.get("required", [])
            fields = [
                [name, type_of(field, types), name in required, field.get("description", "")]
                for name, field in schema["properties"].items()
            ]
            body = json.dumps([schema.get("description", ""), fields], separators=(",", ":"))
            lines.append(f"{id}\t{kind}\t{body}\n")
    (FOLDER / "kubernetes.tsv").write_text(HEADER + "".join(sorted(lines)), encoding="utf-8")


main()
