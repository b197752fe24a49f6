"""What counts as a definition or a comment in each language. Node kinds are those of ast-grep's grammars."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

Role = Literal["function", "type", "value", "field", "scope", "block"]
"""A `value` inside a function is a local, and no definition. A `field` is one that a constructor gives its type.
A `scope` only qualifies what it holds. A `block` is the body of a function with no name."""
Pattern = dict[str, Any]
"""An ast-grep rule."""


class Form(NamedTuple):
    """How one kind of node defines a name."""

    role: Role
    name: str = "name"
    """The way to the name: `field`, `>child_kind`, or `field*` for as deep as that field goes. `|` parts choices."""
    owner: str = ""
    """The way to the type that it belongs to, where that does not enclose it."""
    only: Pattern = {}
    reopens: Pattern = {}
    """Where it matches, the node only adds to a type that is defined elsewhere."""


class Language(NamedTuple):
    grammar: str
    family: str
    """Code can move between the languages of one family."""
    endings: str
    forms: Mapping[str, Form]
    comments: tuple[Pattern, ...] = ({"kind": "comment"},)
    wrappers: tuple[str, ...] = ()
    """Nodes that belong to the one definition they hold, such as its decorators."""
    attributes: tuple[str, ...] = ()
    """Nodes that belong to the definition that follows them."""
    padding: tuple[Pattern, ...] = ()
    """Nodes that mean nothing, which formatters add and drop."""
    quoted_names: tuple[Pattern, ...] = ()
    """Strings that mean the same without their quotes."""
    sigil: str = ""
    """What a note may write before a name, though it is no part of it."""
    binders: str = ""
    """The nodes that declare a local variable, each as `kind`, or as `kind.field` if only that field has the name."""


def _forms(role: Role, kinds: str, name: str = "name", owner: str = "", **only: Any) -> dict[str, Form]:
    return dict.fromkeys(kinds.split(), Form(role, name, owner, only))


def _any_of(kinds: str) -> tuple[Pattern, ...]:
    return tuple({"kind": kind} for kind in kinds.split())


def _has(field: str, kinds: str) -> Pattern:
    return {"field": field, "any": list(_any_of(kinds))}


def _empty(kind: str, parent: str) -> Pattern:
    return {"kind": kind, "regex": r"^\(\s*\)$", "inside": {"kind": parent}}


_IN_INIT = {"kind": "function_definition", "stopBy": "end", "has": {"field": "name", "regex": "^__init__$"}}
_ASSIGNED_IN_INIT = {"kind": "assignment", "field": "left", "inside": _IN_INIT}
_PYTHON = Language(
    "python",
    "python",
    ".py .pyi",
    _forms("function", "function_definition")
    | _forms("type", "class_definition")
    | _forms("value", "assignment", "left", has=_has("left", "identifier pattern_list tuple_pattern"))
    | _forms("value", "type_alias_statement", "left")
    | _forms("field", "attribute", "attribute", regex=r"^self\.\w+$", inside=_ASSIGNED_IN_INIT),
    comments=(*_any_of("comment line_continuation"), {"kind": "expression_statement", "has": {"kind": "string"}}),
    wrappers=("decorated_definition", "assignment"),
    padding=(_empty("argument_list", "class_definition"),),
    binders="assignment.left for_statement.left for_in_clause.left named_expression.name pattern_list tuple_pattern "
    "as_pattern_target",
)

_JS_FUNCTIONS = "arrow_function function_expression generator_function class"
_JS_IMPORT = {"has": {"field": "value", "regex": r"^\(?(await\s+)?(require|import)\s*\("}}
_JS_EXPORT = {"has": {"field": "left", "regex": r"^(module\.)?exports\.\w+$"}}
_JS_FORMS = (
    _forms("function", "function_declaration generator_function_declaration method_definition")
    | _forms("function", "pair", "key", has=_has("value", _JS_FUNCTIONS))
    | _forms("function", "assignment_expression", "left", any=[{"has": _has("right", _JS_FUNCTIONS)}, _JS_EXPORT])
    | _forms("function", "function_expression", inside={"any": list(_any_of("arguments export_statement"))})
    | _forms("type", "class_declaration")
    | _forms("block", "statement_block", inside={"any": list(_any_of("arrow_function function_expression"))})
    | {"variable_declarator": Form("value", only={"not": _JS_IMPORT})}
)
_JS_PADDING = (_empty("arguments", "new_expression"),)
_JSX_PADDING = (*_JS_PADDING, {"kind": "jsx_expression", "regex": r"""(?s)^\{\s*(" "|' '|/\*.*\*/)\s*\}$"""})
_JS_KEYS = ({"kind": "string", "inside": {"kind": "pair", "field": "key"}},)
_JS_BINDERS = "variable_declarator.name for_in_statement.left array_pattern pair_pattern.value catch_clause.parameter"
_JAVASCRIPT = Language(
    "javascript",
    "javascript",
    ".js .jsx .mjs .cjs",
    _JS_FORMS | _forms("value", "field_definition", "property"),
    padding=_JSX_PADDING,
    quoted_names=_JS_KEYS,
    binders=_JS_BINDERS,
)
_TYPESCRIPT = Language(
    "typescript",
    "javascript",
    ".ts .mts .cts",
    _JS_FORMS
    | _forms("function", "function_signature method_signature abstract_method_signature")
    | _forms("type", "abstract_class_declaration interface_declaration type_alias_declaration enum_declaration")
    | _forms("type", "internal_module")
    | _forms("value", "public_field_definition property_signature enum_assignment")
    | _forms("value", "property_identifier", "", inside={"kind": "enum_body"})
    | _forms("field", "required_parameter", "pattern", regex=r"^(public|private|protected|readonly)\s"),
    attributes=("decorator",),
    padding=_JS_PADDING,
    quoted_names=_JS_KEYS,
    binders=_JS_BINDERS,
)

_GO = Language(
    "go",
    "go",
    ".go",
    _forms("function", "function_declaration method_elem")
    | _forms("function", "method_declaration", owner="receiver >parameter_declaration type")
    | _forms("type", "type_spec type_alias")
    | _forms("value", "const_spec var_spec field_declaration")
    | _forms("block", "func_literal"),
    binders="short_var_declaration.left range_clause.left var_spec.name const_spec.name",
)

_RUST = Language(
    "rust",
    "rust",
    ".rs",
    _forms("function", "function_item function_signature_item macro_definition")
    | _forms("type", "struct_item enum_item union_item trait_item type_item mod_item")
    | _forms("value", "const_item static_item field_declaration enum_variant associated_type")
    | _forms("scope", "impl_item", "type"),
    comments=_any_of("line_comment block_comment"),
    attributes=("attribute_item",),
    binders="let_declaration.pattern for_expression.pattern tuple_pattern",
)

_JAVA = Language(
    "java",
    "jvm",
    ".java",
    _forms("function", "method_declaration annotation_type_element_declaration")
    | _forms("type", "class_declaration interface_declaration enum_declaration record_declaration")
    | _forms("type", "annotation_type_declaration")
    | _forms("value", "field_declaration constant_declaration", "declarator name")
    | _forms("value", "enum_constant")
    | _forms(
        "value", "formal_parameter", inside={"inside": {"kind": "record_declaration"}, "kind": "formal_parameters"}
    ),
    comments=_any_of("line_comment block_comment"),
    binders="variable_declarator.name enhanced_for_statement.name resource.name",
)

_KOTLIN = Language(
    "kotlin",
    "jvm",
    ".kt .kts",
    _forms("function", "function_declaration", ">simple_identifier", owner=">receiver_type")
    | _forms("type", "class_declaration object_declaration type_alias", ">type_identifier")
    | _forms("value", "property_declaration", ">variable_declaration >simple_identifier")
    | _forms("value", "enum_entry", ">simple_identifier")
    | _forms("value", "class_parameter", ">simple_identifier", has={"kind": "binding_pattern_kind"})
    | _forms("block", "anonymous_initializer secondary_constructor lambda_literal getter setter"),
    comments=_any_of("line_comment multiline_comment"),
    binders="variable_declaration",
)

_C_PROTOTYPE = {"has": {"kind": "function_declarator", "stopBy": "end", "field": "declarator"}}
_C_FORMS = (
    _forms("function", "function_definition", "declarator*")
    | _forms("function", "preproc_function_def")
    | _forms("type", "struct_specifier union_specifier enum_specifier", has={"field": "body", "regex": "^"})
    | _forms("type", "type_definition", "declarator*")
    | _forms("value", "preproc_def enumerator")
    | _forms("value", "field_declaration", "declarator*")
    | {"declaration": Form("value", "declarator*", only={"not": {"any": [_C_PROTOTYPE, {"regex": r"^extern\b"}]}})}
)
_CPP_FORMS = (
    _C_FORMS
    | _forms("type", "class_specifier", has={"kind": "field_declaration_list"})
    | _forms("type", "alias_declaration concept_definition")
    | _forms("scope", "namespace_definition")
    | _forms("block", "lambda_expression")
)
_C_BINDERS = (
    "declaration.declarator init_declarator.declarator pointer_declarator.declarator array_declarator.declarator "
    "reference_declarator for_range_loop.declarator"
)
_CPP = Language("cpp", "c", ".cc .cpp .cxx .c++", _CPP_FORMS, wrappers=("template_declaration",), binders=_C_BINDERS)
# A prototype is all that a header says of a function. In any other file it only keeps the word.
_HEADER = _CPP._replace(endings=".h .hh .hpp .hxx", forms=_CPP_FORMS | _forms("value", "declaration", "declarator*"))

_CSHARP = Language(
    "csharp",
    "csharp",
    ".cs",
    _forms("function", "method_declaration local_function_statement property_declaration event_declaration")
    | _forms("type", "class_declaration struct_declaration interface_declaration enum_declaration")
    | _forms("type", "record_declaration delegate_declaration")
    | _forms("value", "field_declaration event_field_declaration", ">variable_declaration >variable_declarator name")
    | _forms("value", "enum_member_declaration")
    | _forms("value", "parameter", inside={"inside": {"kind": "record_declaration"}, "kind": "parameter_list"}),
    padding=_any_of("preproc_region preproc_endregion"),
    binders="variable_declarator.name foreach_statement.left",
)

_RUBY = Language(
    "ruby",
    "ruby",
    ".rb .rake",
    _forms("function", "method singleton_method alias")
    | _forms("type", "class module")
    | _forms("value", "assignment", "left", has=_has("left", "constant"))
    | _forms("value", "call", "arguments >simple_symbol", regex=r"^attr_(reader|writer|accessor)\b"),
    padding=(_empty("method_parameters", "method"), _empty("argument_list", "call")),
    binders="assignment.left left_assignment_list for.pattern",
)

_PHP = Language(
    "php",
    "php",
    ".php",
    _forms("function", "function_definition method_declaration")
    | _forms("type", "class_declaration interface_declaration trait_declaration enum_declaration")
    | _forms("value", "enum_case")
    | _forms("value", "property_element", "name >name")
    | _forms("field", "property_promotion_parameter", "name >name")
    | _forms("value", "const_element", ">name"),
    sigil="$",
    binders="assignment_expression.left",
)

_SWIFT = Language(
    "swift",
    "swift",
    ".swift",
    _forms("function", "function_declaration protocol_function_declaration", ">simple_identifier")
    | _forms("type", "protocol_declaration typealias_declaration", ">type_identifier")
    | {"class_declaration": Form("type", ">type_identifier|>user_type", reopens={"has": {"kind": "user_type"}})}
    | _forms("value", "property_declaration protocol_property_declaration", ">pattern >simple_identifier")
    | _forms("value", "enum_entry")
    | _forms("block", "init_declaration deinit_declaration computed_property lambda_literal"),
    comments=_any_of("comment multiline_comment"),
    binders="pattern",
)

LANGUAGES = (
    _PYTHON,
    _JAVASCRIPT,
    _TYPESCRIPT,
    _TYPESCRIPT._replace(grammar="tsx", endings=".tsx", padding=_JSX_PADDING),
    _GO,
    _RUST,
    _JAVA,
    _KOTLIN,
    Language("c", "c", ".c", _C_FORMS, binders=_C_BINDERS),
    _CPP,
    _HEADER,
    _CSHARP,
    _RUBY,
    _PHP,
    _SWIFT,
)
_BY_ENDING = {ending: language for language in LANGUAGES for ending in language.endings.split()}


def ending_of(path: str) -> str:
    stem, dot, ending = path.rpartition("/")[2].rpartition(".")
    return (dot + ending).lower() if stem else ""


def language_of(path: str) -> Language | None:
    return _BY_ENDING.get(ending_of(path))


def has_no_grammar(path: str) -> bool:
    return language_of(path) is None


def family_of(path: str) -> str:
    """For a file with no grammar, its ending."""
    language = language_of(path)
    return language.family if language else ending_of(path)
