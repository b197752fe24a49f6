"""The protocol's methods, each with what answers it."""

from lsprotocol import types

from haive_lint.lsp.actions import FIX_ALL, QUICK_FIX, RECORD_REVIEW, actions_for, record_review
from haive_lint.lsp.definitions import definitions_at
from haive_lint.lsp.hovering import hover_at
from haive_lint.lsp.server import Server


def add_features(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        server.open(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        server.change(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        server.close(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        server.save(params.text_document.uri)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_files(params: types.DidChangeWatchedFilesParams) -> None:
        server.settle_soon()

    @server.feature(types.SHUTDOWN)
    def shutdown(params: None) -> None:
        server.save_caches()

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=[QUICK_FIX, FIX_ALL]))
    def code_action(params: types.CodeActionParams) -> list[types.CodeAction] | None:
        workspace = server.client_capabilities.workspace
        able = (workspace and workspace.workspace_edit) or types.WorkspaceEditClientCapabilities()
        return server.answer(
            params.text_document.uri,
            lambda path, folder, project: list(actions_for(path, params, folder, project, able)),
        )

    @server.command(RECORD_REVIEW)
    def review(uri: str, line: int) -> None:
        server.answer(uri, lambda path, folder, project: record_review(path, line, project))
        server.save(uri)

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> list[types.Location] | None:
        return server.answer(
            params.text_document.uri,
            lambda path, folder, project: definitions_at(path, params.position, folder, project.context()),
        )

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        return server.answer(
            params.text_document.uri, lambda path, folder, project: hover_at(path, params.position, folder, project)
        )
