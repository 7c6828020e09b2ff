//! The language server, on a listing that fills the 48K and on one of a tenth of that size.

use crate::{Bench, Comparison, print_heading, timed};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use typein::Game;
use typein::basic::program::lines_in;
use typein::basic::workspace::PROGRAM_ROOM;
use typein::basic::{self, Source, lister};

/// The lines of both games, over and over, each with a number of its own.
fn listing(bytes: usize) -> String {
    let program = |game: Game| {
        basic::tokenize(&Source::new("", game.text()), Default::default()).listing.program
    };
    let stored = Game::ALL.map(|game| program(game).lines).concat();
    let (mut text, mut size) = (String::new(), 0);
    for (number, line) in (1..).zip(lines_in(&stored).collect::<Vec<_>>().into_iter().cycle()) {
        if size + line.stored.len() > bytes {
            break;
        }
        size += line.stored.len();
        text += &format!("{} {}\n", number * 5, lister::line_text(&line));
    }
    text
}

/// Each has its name, and its method after `textDocument/`.
const ROWS: [(&str, &str); 5] = [
    ("From an edit to its diagnostics", "didChange"),
    ("Colouring", "semanticTokens/full"),
    ("Completion", "completion"),
    ("References", "references"),
    ("Formatting", "formatting"),
];

pub fn measure(bench: &Bench) {
    let mut server =
        bench.typein("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) =
        (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
    let mut exchange = |message: Value| -> Value {
        let message = message.to_string();
        write!(input, "Content-Length: {}\r\n\r\n{message}", message.len()).unwrap();
        let header: Vec<String> = output.by_ref().lines().take(2).map(Result::unwrap).collect();
        let mut body = vec![0; header[0].rsplit(' ').next().unwrap().parse().unwrap()];
        output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    };
    exchange(json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } }));
    let documents = [("small", PROGRAM_ROOM / 10), ("large", PROGRAM_ROOM - 200)]
        .map(|(uri, bytes)| (uri, format!("1 LET zq=1: PRINT zq\n{}", listing(bytes))));
    for (uri, text) in &documents {
        let document = json!({ "textDocument": { "uri": uri, "text": text } });
        exchange(json!({ "method": "textDocument/didOpen", "params": document }));
    }
    print_heading(&[
        "The language server, on 41 KB",
        "Takes",
        "Times as long as on a tenth of that",
    ]);
    let mut edits = 0;
    for (name, method) in ROWS {
        let mut time = |(uri, text): &(&str, String)| {
            let mut message = json!({ "method": format!("textDocument/{method}") });
            message["params"] = json!({ "textDocument": { "uri": uri } });
            if method == "didChange" {
                edits += 1;
                let text = format!("{text}9999 REM {edits}\n");
                message["params"]["contentChanges"] = json!([{ "text": text }]);
            } else {
                message["id"] = 1.into();
                message["params"]["position"] = json!({ "line": 0, "character": 19 });
            }
            let (seconds, answer) = timed(|| exchange(message));
            assert!(answer["error"].is_null(), "{method}: {answer}");
            seconds
        };
        Comparison::of(|| documents.each_ref().map(&mut time)).print_row(name);
    }
    drop(input);
    server.wait().unwrap();
}
