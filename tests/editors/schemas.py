"""The project's own cases, profiles and manifests fit the schemas, and a misspelt key doesn't."""

import json
from pathlib import Path

import tomllib
from jsonschema import Draft7Validator

FILES = {
    "case": ["tests/cases/**/*.toml", "plugins/*/cases/*.toml", "tests/samples/*/cases/*.toml"],
    "profile": ["profiles/*.toml", "tests/samples/pilot.toml"],
    "plugin": ["plugins/*/plugin.toml", "tests/samples/*/plugin.toml"],
}
WRONG = {
    "case": '[[case]]\nname = "A"\nsteps = [{ expect = { p1.lif = 1 } }]',
    "profile": 'strategy = "mcts"\nseat.skip_forced = 1',
    "plugin": 'name = "tin"',
}

for kind, patterns in FILES.items():
    schema = json.loads(Path(f"editors/schemas/{kind}.schema.json").read_text())
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    paths = [path for pattern in patterns for path in Path().glob(pattern)]
    wrong = [str(path) for path in paths if not validator.is_valid(tomllib.loads(path.read_text()))]
    assert paths and not wrong, wrong
    assert not validator.is_valid(tomllib.loads(WRONG[kind]))
    print(f"{kind}: {len(paths)} files")
