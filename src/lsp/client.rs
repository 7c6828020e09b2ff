//! The editor: what it has said that it can take, and whether it is still there.

use super::protocol::CompletionItemKind;
use serde_json::Value;
use std::path::PathBuf;
use std::time::Duration;
use typein::host::Status;

/// What is not declared is not supported.
#[derive(Clone, Copy)]
pub struct Client {
    pub prefers_markdown: bool,
    pub has_nested_symbols: bool,
    pub has_constant_kind: bool,
    pub has_literal_actions: bool,
    pub has_preferred_actions: bool,
    pub has_disabled_actions: bool,
    pub prepares_rename: bool,
}

impl Client {
    /// From the parameters of `initialize`.
    pub fn of(parameters: &Value) -> Self {
        let declared = &parameters["capabilities"]["textDocument"];
        let (actions, kinds) =
            (&declared["codeAction"], &declared["completion"]["completionItemKind"]);
        Self {
            prefers_markdown: declared["hover"]["contentFormat"][0] == "markdown",
            has_nested_symbols: declared["documentSymbol"]["hierarchicalDocumentSymbolSupport"]
                == true,
            has_constant_kind: (kinds["valueSet"].as_array())
                .is_some_and(|kinds| kinds.contains(&(CompletionItemKind::Constant as u8).into())),
            has_literal_actions: actions["codeActionLiteralSupport"].is_object(),
            has_preferred_actions: actions["isPreferredSupport"] == true,
            has_disabled_actions: actions["disabledSupport"] == true,
            prepares_rename: declared["rename"]["prepareSupport"] == true,
        }
    }
}

/// Ends the server when the editor's process ends. A process that cannot be seen is not watched: it may be
/// outside a container, or the system may have no /proc. The end of the input then serves instead.
pub fn end_with_process(id: u64) {
    const INTERVAL: Duration = Duration::from_secs(1);
    let process = PathBuf::from(format!("/proc/{id}"));
    if process.exists() {
        std::thread::spawn(move || {
            while process.exists() {
                std::thread::sleep(INTERVAL);
            }
            std::process::exit(Status::ProgramFailed as i32)
        });
    }
}
