//! The protocol: which messages are answered, and when faults are published.

use crate::complete::complete;
use crate::cursor::{Cursor, meanings};
use crate::format::format;
use crate::hover::hover;
use crate::workspace::{Open, Workspace};
use hotcast_model::syntax::DefinitionKind;
use hotcast_registry::Registry;
use lsp_server::{Connection, ErrorCode, Message, ProtocolError, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification, PublishDiagnostics,
};
use lsp_types::request::{self, Completion, Formatting, GotoDefinition, HoverRequest, Request as _};
use lsp_types::{
    CompletionOptions, InitializeResult, Location, OneOf, PublishDiagnosticsParams, ServerCapabilities,
    ServerInfo, TextDocumentPositionParams, TextDocumentSyncKind, TextDocumentSyncOptions, TextEdit,
};
use serde_json::Value;

#[derive(Debug, thiserror::Error)]
pub enum LspError {
    #[error("the editor broke the protocol: {0}")]
    Protocol(#[from] ProtocolError),
    #[error("can't talk to the editor: {0}")]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

/// [`serve`] on standard input and output.
pub fn serve_stdio(registry: Registry) -> Result<bool, LspError> {
    let (connection, threads) = Connection::stdio();
    let served = serve(connection, registry);
    // Otherwise the reader may be waiting for more.
    if served
        .as_ref()
        .err()
        .is_none_or(|error| matches!(error, LspError::Protocol(it) if it.channel_is_disconnected()))
    {
        threads.join()?;
    }
    served
}

/// Serves one editor until it leaves. Gives whether it shut the server down first.
pub fn serve(connection: Connection, registry: Registry) -> Result<bool, LspError> {
    let (id, _) = connection.initialize_start()?;
    connection.initialize_finish(id, serde_json::to_value(introduction())?)?;
    let mut workspace = Workspace::new(registry);
    // If the editor has gone, its messages end too.
    let send = |message: Message| _ = connection.sender.send(message);
    let publish =
        |faults| send(lsp_server::Notification::new(PublishDiagnostics::METHOD.to_owned(), faults).into());
    let mut next = connection.receiver.recv().ok();
    while let Some(message) = next {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(true),
            Message::Request(request) => send(answer(request, &mut workspace).into()),
            Message::Notification(told) if told.method == Exit::METHOD => break,
            Message::Notification(told) => {
                take_note(&told.method, told.params, &mut workspace).into_iter().for_each(publish)
            }
            Message::Response(_) => {}
        }
        // A burst of edits is checked once.
        next = connection.receiver.try_recv().ok().or_else(|| {
            workspace.fresh_faults().into_iter().for_each(publish);
            connection.receiver.recv().ok()
        });
    }
    Ok(false)
}

fn introduction() -> InitializeResult {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    let completion =
        CompletionOptions { trigger_characters: Some(vec!["(".to_owned()]), ..Default::default() };
    let capabilities = ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(completion),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        ..Default::default()
    };
    let version = Some(env!("CARGO_PKG_VERSION").to_owned());
    InitializeResult { capabilities, server_info: Some(ServerInfo { name: "hotcast".to_owned(), version }) }
}

/// Gives what clears the faults of a script that was closed. A notification that can't be read has no answer.
fn take_note(method: &str, params: Value, workspace: &mut Workspace) -> Option<PublishDiagnosticsParams> {
    fn read<N: Notification>(params: Value) -> Option<N::Params> {
        serde_json::from_value(params).ok()
    }
    match method {
        DidOpenTextDocument::METHOD => {
            let opened = read::<DidOpenTextDocument>(params)?.text_document;
            workspace.open(opened.uri, opened.version, &opened.text);
        }
        DidChangeTextDocument::METHOD => {
            let change = read::<DidChangeTextDocument>(params)?;
            workspace.edit(&change.text_document.uri, change.text_document.version, &change.content_changes);
        }
        DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => workspace.look_at_files(),
        DidCloseTextDocument::METHOD => {
            let uri = read::<DidCloseTextDocument>(params)?.text_document.uri;
            workspace.close(&uri);
            return Some(PublishDiagnosticsParams::new(uri, Vec::new(), None));
        }
        _ => {}
    }
    None
}

fn answer(request: Request, workspace: &mut Workspace) -> Response {
    match request.method.as_str() {
        Completion::METHOD => respond::<Completion>(request, |asked| {
            let (open, cursor) = cursor_at(workspace, &asked.text_document_position)?;
            Some(complete(&cursor, &open.keywords).into())
        }),
        HoverRequest::METHOD => respond::<HoverRequest>(request, |asked| {
            let (open, cursor) = cursor_at(workspace, &asked.text_document_position_params)?;
            hover(&open.document, &cursor, &open.keywords)
        }),
        GotoDefinition::METHOD => respond::<GotoDefinition>(request, |asked| {
            definition_at(workspace, &asked.text_document_position_params).map(Into::into)
        }),
        Formatting::METHOD => respond::<Formatting>(request, |asked| {
            let Open { document, keywords, .. } = workspace.get(&asked.text_document.uri)?;
            let text = format(document, keywords)?;
            let is_changed = text.replace('\r', "") != document.text();
            Some(Vec::from_iter(is_changed.then(|| TextEdit::new(document.whole(), text))))
        }),
        other => {
            Response::new_err(request.id, ErrorCode::MethodNotFound as i32, format!("`{other}` isn't served"))
        }
    }
}

fn respond<R: request::Request>(request: Request, work: impl FnOnce(R::Params) -> R::Result) -> Response {
    match serde_json::from_value(request.params) {
        Ok(params) => Response::new_ok(request.id, work(params)),
        Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}

fn cursor_at<'w>(
    workspace: &'w Workspace,
    at: &TextDocumentPositionParams,
) -> Option<(&'w Open, Cursor<'w>)> {
    let open = workspace.get(&at.text_document.uri)?;
    Some((open, Cursor::at(&open.document, at.position, &open.keywords)))
}

fn definition_at(workspace: &mut Workspace, at: &TextDocumentPositionParams) -> Option<Location> {
    let (open, cursor) = cursor_at(workspace, at)?;
    let meant = meanings(cursor.word, cursor.wanted(), &open.keywords).into_iter().next()?;
    let kind = DefinitionKind::ALL.into_iter().find(|kind| kind.word() == meant.category)?;
    workspace.locate(&at.text_document.uri, &kind.key(&meant.name))
}
