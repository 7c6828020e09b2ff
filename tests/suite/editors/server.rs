//! The language server, as an editor uses it.

use crate::support::*;
use serde_json::{Value, json};

const URI: &str = "file:///a b/[1].bas";

fn framed(message: &Value) -> String {
    format!("Content-Length: {}\r\n\r\n{message}", message.to_string().len())
}

fn opening(text: &str) -> String {
    let document = json!({ "uri": URI, "version": 1, "text": text });
    framed(&json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }))
}

fn asking(method: &str, line: Value, character: Value) -> String {
    let position = json!({ "line": line, "character": character });
    let parameters = json!({
        "textDocument": { "uri": URI }, "position": position, "newName": "fresh",
        "range": { "start": position, "end": position },
    });
    framed(&json!({ "id": 1, "method": format!("textDocument/{method}"), "params": parameters }))
}

fn greeting(capabilities: Value) -> String {
    let parameters = json!({ "processId": null, "capabilities": { "textDocument": capabilities } });
    framed(&json!({ "id": 0, "method": "initialize", "params": parameters }))
}

/// All that the server says to an editor that can take everything, once they have met.
fn served(input: &str) -> Vec<Value> {
    let capabilities = json!({
        "hover": { "contentFormat": ["markdown", "plaintext"] },
        "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
        "codeAction": { "codeActionLiteralSupport": {}, "isPreferredSupport": true, "disabledSupport": true },
        "rename": { "prepareSupport": true },
    });
    conversation("typein lsp", (greeting(capabilities) + input).as_bytes()).split_off(1)
}

/// All that the server says, before it is shut down.
fn conversation(command: &str, input: &[u8]) -> Vec<Value> {
    let goodbye = [json!({ "id": 9, "method": "shutdown" }), json!({ "method": "exit" })]
        .map(|each| framed(&each));
    let desk = Desk::new().with("input", [input, goodbye.concat().as_bytes()].concat());
    let mut command = desk.command(command);
    let outcome = Outcome::from(
        command.stdin(std::fs::File::open(desk.path("input")).unwrap()).output().unwrap(),
    );
    let text = outcome.succeeds().text();
    let bodies =
        text.split("Content-Length: ").filter_map(|message| message.split_once("\r\n\r\n"));
    let mut messages: Vec<Value> =
        bodies.map(|(_, body)| serde_json::from_str(body).unwrap()).collect();
    assert_eq!(messages.pop().unwrap()["id"], 9);
    messages
}

#[test]
fn a_wrong_next_a_bare_jump_and_a_sure_suspect_have_quick_fixes() {
    for (text, severity, fixed) in [
        ("10 FOR i=1 TO 2: PRINT i: NEXT j", 2, "i"),
        ("10 FOR j=1 TO 2: NEXT j: FOR i=1 TO 2: PRINT i: NEXT j", 3, "i"),
        ("10 IF RND THEN 400\n400 CLS", 1, "GO TO 400"),
        ("10 if rnd then400: cls\n400 cls", 1, " go to 400"),
        ("10 LET fuel=9: LET fue1=fuel-1: PRINT fuel", 3, "fuel"),
    ] {
        let messages = served(&(opening(text) + &asking("codeAction", json!(0), json!(0))));
        let diagnostics = messages[0]["params"]["diagnostics"].as_array().unwrap();
        assert_eq!(
            (diagnostics.len(), &diagnostics[0]["severity"]),
            (1, &json!(severity)),
            "{text}"
        );
        assert_eq!(messages[1]["result"][0]["edit"]["changes"][URI][0]["newText"], fixed, "{text}");
    }
    for text in ["10 LET spare=1: GO TO 20\n30 CLS", "10 INPUT a$"] {
        assert_eq!(served(&opening(text))[0]["params"]["diagnostics"], json!([]), "{text}");
    }
}

#[test]
fn a_mistake_is_placed_in_utf16_units_and_has_its_quick_fix() {
    let text = "# 😀 é\r\n10 PRINT \"£▜\": PRNT 1\r\n";
    let messages = served(&(opening(text) + &asking("codeAction", json!(1), json!(0))));
    let range =
        json!({ "start": { "line": 1, "character": 15 }, "end": { "line": 1, "character": 19 } });
    assert_eq!(messages[0]["params"]["diagnostics"][0]["range"], range);
    assert_eq!(
        messages[1]["result"][0]["edit"]["changes"][URI],
        json!([{ "range": range, "newText": "PRINT" }])
    );
}

#[test]
fn renumbering_is_an_action_that_says_why_it_cannot_be_done() {
    let action = |text| {
        served(&(opening(text) + &asking("codeAction", json!(0), json!(0))))[1]["result"][0].clone()
    };
    assert_eq!(action("1 GO TO 1")["edit"]["changes"][URI][1]["newText"], "10");
    assert_contains(
        action("1 LET a=1: GO TO a")["disabled"]["reason"].as_str().unwrap(),
        "calculated",
    );
}

#[test]
fn the_server_survives_any_message() {
    let nonsense = [
        "Content-Length: 3\r\n\r\n{{{".to_owned(),
        "rubbish\r\n\r\nContent-Length: -1\r\n\r\n".into(),
        framed(&json!([1, 2])),
        framed(&json!({ "method": "textDocument/didChange", "params": { "contentChanges": 5 } })),
        asking("hover", json!(0), json!(0)),
        opening(&"x".repeat(2 << 20)),
        asking("nothing", json!(0), json!(0)),
        opening("10 PRINT 1"),
        asking("hover", json!(-1), json!("a")),
        asking("hover", json!(u64::MAX), json!(u64::MAX)),
        asking("hover", json!(0), json!(4)),
    ];
    let messages = served(&nonsense.concat());
    let codes = [0, 1].map(|index| (messages[index].get("id"), &messages[index]["error"]["code"]));
    assert_eq!(codes, [(Some(&Value::Null), &json!(-32700)), (Some(&Value::Null), &json!(-32600))]);
    assert_contains(&messages[4]["params"].to_string(), "limit of 1 MiB");
    assert_contains(&messages.last().unwrap()["result"].to_string(), "Keys: P.");
}

#[test]
fn an_editor_that_declares_nothing_gets_only_the_protocols_first_forms() {
    let questions = ["hover", "documentSymbol", "codeAction", "completion"];
    let input = opening("1 DEF FN f()=PEEK 1: PRNT")
        + &questions.map(|each| asking(each, json!(0), json!(14))).concat();
    let plain = conversation("typein lsp", (greeting(json!({})) + &input).as_bytes());
    let offered = &plain[0]["result"]["capabilities"];
    assert_eq!([&offered["renameProvider"], &offered["codeActionProvider"]], [true, false]);
    let hover = &plain[2]["result"]["contents"];
    assert!(hover["kind"] == "plaintext" && !hover.to_string().contains('`'), "{hover}");
    assert_eq!(plain[3]["result"][0]["location"]["uri"], URI);
    assert_eq!(plain[4]["result"], json!([]));
    let rich = served(&input);
    assert_eq!(rich[1]["result"]["contents"]["kind"], "markdown");
    assert!(rich[2]["result"][0]["selectionRange"].is_object());
    assert_eq!(rich[3]["result"][0]["isPreferred"], true);

    let input =
        greeting(json!({})) + &opening("1 POKE ") + &asking("completion", json!(0), json!(7));
    let items = conversation("typein lsp", input.as_bytes())[2]["result"].take();
    let highest_kind = items.as_array().unwrap().iter().map(|item| item["kind"].as_u64()).max();
    assert_eq!(highest_kind, Some(Some(14)));
}

#[test]
fn initialize_comes_first_and_only_once() {
    let hover = asking("hover", json!(0), json!(0));
    let input = [&opening("1 CLS"), &hover, &greeting(json!({})), &greeting(json!({})), &hover]
        .map(String::as_str)
        .concat();
    let messages = conversation("typein lsp --stdio --clientProcessId=1", input.as_bytes());
    let codes: Vec<_> = messages.iter().map(|each| each["error"]["code"].as_i64()).collect();
    assert_eq!(codes, [Some(-32002), None, Some(-32600), Some(-32602)]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_server_ends_with_the_editors_process() {
    use std::io::{Read, Write};
    use std::process::Stdio;
    let desk = Desk::new();
    let start = |line: &str| {
        desk.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    };
    let mut editor = start("typein lsp");
    let mut server = start(&format!("typein lsp --clientProcessId {}", editor.id()));
    let mut input = server.stdin.take().unwrap();
    input.write_all(greeting(json!({})).as_bytes()).unwrap();
    server.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    editor.wait().unwrap();
    assert_eq!(server.wait().unwrap().code(), Some(1));
}

#[test]
fn completion_on_an_empty_last_line_replaces_nothing() {
    for (text, line) in [
        ("10 CLS\n", 1),
        ("10 CLS\r\n", 1),
        ("10 REM a\r", 1),
        ("10 CLS\n\n", 2),
        ("\n\n", 2),
        ("", 0),
    ] {
        let answer = &served(&(opening(text) + &asking("completion", json!(line), json!(0))))[1];
        let cursor = json!({ "line": line, "character": 0 });
        assert_eq!(
            answer["result"][0]["textEdit"]["range"],
            json!({ "start": cursor, "end": cursor }),
            "{text:?}"
        );
    }
}

#[test]
fn half_of_a_surrogate_pair_is_one_unit_of_the_text() {
    let halves: [&[u8]; 5] =
        [br"a\ud83d", br"\uDE00a", br"\ude00\ud83d", br"\ud83d\ude00", b"a\xED\xA0\xBD"];
    for half in halves {
        let change = json!({ "textDocument": { "uri": URI, "version": 2 }, "contentChanges": [{ "text": "1 PRINT \"|\": PRNT" }] });
        let body = json!({ "method": "textDocument/didChange", "params": change }).to_string();
        let (before, after) = body.split_once('|').unwrap();
        let body = [before.as_bytes(), half, after.as_bytes()].concat();
        let head = greeting(json!({}))
            + &opening("1 CLS")
            + &format!("Content-Length: {}\r\n\r\n", body.len());
        let published =
            &conversation("typein lsp", &[head.as_bytes(), &body].concat())[2]["params"];
        let last = published["diagnostics"].as_array().unwrap().last().unwrap();
        assert_eq!([&published["version"], &last["range"]["start"]["character"]], [2, 14]);
    }
}

#[test]
fn a_change_that_cannot_be_followed_leaves_no_old_text_to_be_edited() {
    let start = json!({ "line": 0, "character": 0 });
    let changes = json!([{ "range": { "start": start, "end": start }, "text": "1" }]);
    let parameters = json!({ "textDocument": { "uri": URI }, "contentChanges": changes });
    let change = framed(&json!({ "method": "textDocument/didChange", "params": parameters }));
    let messages =
        served(&(opening("1 LET a=1") + &change + &asking("rename", json!(0), json!(6))));
    assert_contains(&messages[2]["error"].to_string(), "not open");
}

#[test]
fn the_vs_code_extension_works_in_a_workspace_that_cannot_choose_its_program() {
    let manifest = std::fs::read(project_file("editors/vscode/package.json")).unwrap();
    let manifest: Value = serde_json::from_slice(&manifest).unwrap();
    let trust = &manifest["capabilities"]["untrustedWorkspaces"];
    assert_eq!(trust["supported"], "limited");
    for (name, setting) in
        manifest["contributes"]["configuration"]["properties"].as_object().unwrap()
    {
        assert_eq!(setting["scope"], "machine");
        assert!(trust["restrictedConfigurations"].as_array().unwrap().contains(&json!(name)));
    }
}

#[test]
#[ignore = "needs neovim"]
fn the_manuals_lines_give_neovim_diagnostics_and_renaming_and_formatting() {
    let manual = std::fs::read_to_string(project_file("docs/editors.md")).unwrap();
    let (lines, _) = manual.split_once("```lua").unwrap().1.split_once("```").unwrap();
    let desk = Desk::new()
        .with("a.bas", "10 let n=1:print \"£\";n:ink 12\n")
        .with("init.lua", lines)
        .with("try.lua", fixture("editors/neovim.lua"));
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_typein")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let mut neovim = desk.command("nvim --headless --clean -u init.lua a.bas -S try.lua");
    Outcome::from(neovim.env("PATH", path).output().unwrap())
        .succeeds()
        .says("the colour for INK is 12");
    assert_eq!(desk.text("a.bas"), "10 LET lives=1: PRINT \"£\";lives: INK 12\n");
}
