//! `typein renumber`.

use super::arguments::Renumber;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use typein::basic::editing::Renumbering;
use typein::formats::Kind;
use typein::host::{Failure, Status, Terminal, files, reading};
use typein::runner::{Messages, OpenError};

pub fn renumber(renumber: &Renumber) -> Result<Status, Failure> {
    let (path, reading) = (&renumber.listing, renumber.reading.reading());
    let file = reading::read(path)?;
    let is_plain_file = || {
        path.is_file()
            && files::read_up_to(path, file.bytes.len()).is_ok_and(|bytes| bytes == file.bytes)
    };
    // This names the cause if the file is not text at all.
    file.source(reading)?;
    if file.kind != Kind::Listing || renumber.write && !is_plain_file() {
        return Err(file.unusable("it is not a plain file of text").into());
    }
    let (encoding, mark) =
        Encoding::for_bom(&file.bytes).unwrap_or((reading.encoding.unwrap_or(UTF_8), 0));
    let (mark, bytes) = file.bytes.split_at(mark);
    let (given, _) = encoding.decode_without_bom_handling(bytes);
    let (document, mut terminal) =
        (reading.document(&file.name, given.to_string()), Terminal::default());
    let (tokenized, source) = (&document.tokenized, &document.tokenized.listing.source);
    if tokenized.listing.dialect.is_converted() {
        return Err(Failure::trouble("renumber is for Sinclair BASIC"));
    }
    if !tokenized.is_valid() {
        terminal.show(&tokenized.diagnostics, source);
        return Err(OpenError::mistakes(source, &tokenized.diagnostics).into());
    }
    let renumbering =
        Renumbering { first: renumber.start, step: renumber.step, is_forced: renumber.force };
    let (edits, problems) = document.renumber(renumbering);
    terminal.show(&problems, source);
    if problems.error_count() > 0 {
        return Err(Failure::of_program(format!("{} has not been renumbered", file.name)));
    }
    if encoded(&given, encoding) != bytes {
        return Err(file
            .unusable("some of it would be lost; name its encoding with --encoding")
            .into());
    }
    let output = if renumber.write { path.as_path() } else { files::STANDARD_STREAM.as_ref() };
    files::write(output, &[mark, &encoded(&document.text_after(&edits), encoding)].concat())?;
    Ok(Status::Success)
}

/// encoding_rs reads UTF-16, and does not write it.
fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0.into()
    }
}
