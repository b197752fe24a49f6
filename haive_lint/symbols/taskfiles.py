"""What a Taskfile lets one run."""

from haive_lint.model.text import Span
from haive_lint.symbols.manifests import UNREADABLE, Manifest
from haive_lint.syntax.tree import Mapping, Node, as_data, as_value, as_values, find
from haive_lint.syntax.yaml import YamlError, parse_yaml


def read_taskfile(text: str) -> Manifest:
    try:
        root = parse_yaml(text, Span(0, len(text)))
    except YamlError:
        return UNREADABLE
    tasks, includes = find(root, "tasks"), find(root, "includes")
    commands = {}
    patterns: list[str] = []
    flattened: list[str] = []
    modules: dict[str, tuple[str, ...]] = {}
    for entry in includes.entries if isinstance(includes, Mapping) else ():
        file = as_value(find(entry.value, "taskfile")) or as_value(entry.value)
        places = (file.text, f"{file.text}/[Tt]askfile.y*ml", f"{file.text}/[Tt]askfile.dist.y*ml") if file else ()
        namespaces = (entry.key.text, *_aliases(entry.value))
        modules |= {f"{name}:": places for name in namespaces}
        # A namespace alone runs its default task.
        patterns += namespaces
        if as_value(find(entry.value, "flatten")):
            flattened += places
    for task in tasks.entries if isinstance(tasks, Mapping) else ():
        settings = as_data(task.value)
        if isinstance(settings, dict):
            settings = {key: value for key, value in settings.items() if key not in ("aliases", "desc", "summary")}
        commands[task.key.text] = str(settings).replace(".TASK", task.key.text)
        patterns += (task.key.text, *_aliases(task.value))
    return Manifest(commands, tuple(patterns), tuple(flattened), modules=modules)


def _aliases(node: Node) -> list[str]:
    return [alias.text for alias in as_values(find(node, "aliases"))]
