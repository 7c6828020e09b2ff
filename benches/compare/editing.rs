//! From an edit to its diagnostics, through the language server, for a listing that fills the 48K.

use crate::{Bench, median, timed};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use typein::Game;
use typein::basic::program::lines_in;
use typein::basic::workspace::PROGRAM_ROOM;
use typein::basic::{self, Source, lister};

const EDITS: usize = 50;

/// The lines of both games, over and over, each with a number of its own.
fn full_listing() -> (String, usize) {
    let program = |game: Game| {
        basic::tokenize(&Source::new("", game.text()), Default::default()).listing.program
    };
    let stored = Game::ALL.map(|game| program(game).lines).concat();
    let (mut text, mut size) = (String::new(), 0);
    for (number, line) in (1..).zip(lines_in(&stored).collect::<Vec<_>>().into_iter().cycle()) {
        if size + line.stored.len() > PROGRAM_ROOM - 200 {
            break;
        }
        size += line.stored.len();
        text += &format!("{} {}\n", number * 5, lister::line_text(&line));
    }
    (text, size)
}

pub fn measure(bench: &Bench) {
    let mut command = Command::new(&bench.typein);
    let mut server =
        command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) =
        (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
    let (listing, size) = full_listing();
    let mut exchange = |message: Value| -> Value {
        let message = message.to_string();
        write!(input, "Content-Length: {}\r\n\r\n{message}", message.len()).unwrap();
        let header: Vec<String> = output.by_ref().lines().take(2).map(Result::unwrap).collect();
        let mut body = vec![0; header[0].rsplit(' ').next().unwrap().parse().unwrap()];
        output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    };
    exchange(json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } }));
    let document = json!({ "textDocument": { "uri": "a", "text": "" } });
    exchange(json!({ "method": "textDocument/didOpen", "params": document }));
    let mut edit = |count: usize| {
        let text = format!("1 INK 1{count}\n{listing}");
        let parameters =
            json!({ "textDocument": { "uri": "a" }, "contentChanges": [{ "text": text }] });
        let published =
            exchange(json!({ "method": "textDocument/didChange", "params": parameters }));
        assert_eq!(published["params"]["diagnostics"][0]["code"], "out-of-range");
    };
    let times: Vec<f64> = (0..EDITS).map(|count| timed(|| edit(count)).0 * 1000.0).collect();
    let (usual, worst) = (median(times.iter().copied()), times.iter().copied().fold(0.0, f64::max));
    println!(
        "An edit to a listing of {size} bytes, to its diagnostics: median {usual:.1} ms, worst {worst:.1} ms\n"
    );
    drop(input);
    server.wait().unwrap();
}
