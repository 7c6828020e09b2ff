//! A line of help for whatever is under the pointer, in Markdown.

use super::document::Document;
use super::symbols::Symbol;
use crate::basic::analysis::ParsedLine;
use crate::basic::charset::{self, BLOCKS, CONTROL_NAMES, UDGS};
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Kind, Operand, Role};
use crate::basic::source::Span;
use crate::basic::text::span_of;
use crate::spectrum::names::{self, SystemVariable};
use crate::spectrum::rom;

/// How it is written, and what it does. The file has them in the order of `Keyword`.
pub(super) fn form_and_meaning(keyword: Keyword) -> (&'static str, &'static str) {
    let line = include_str!("keywords.txt").lines().nth(keyword as usize);
    line.and_then(|line| line.split_once('|')).unwrap_or_default()
}

/// On a 48K's keyboard.
fn keys_for(keyword: Keyword) -> Option<String> {
    if Keyword::OF_TIMEX.contains(&keyword) {
        return None;
    }
    (b'a'..=b'z').chain(b'0'..=b'9').find_map(|mark| {
        let legends = rom::legends(mark)?;
        let ways = [
            (legends.keyword, ""),
            (Some(legends.with_symbol_shift), "SYMBOL SHIFT with "),
            (legends.extended, "both shifts, then "),
            (Some(legends.extended_with_shift), "both shifts, then SYMBOL SHIFT with "),
        ];
        let (_, way) = ways.into_iter().find(|(code, _)| *code == Some(keyword.code()))?;
        Some(format!("{way}{}", char::from(mark.to_ascii_uppercase())))
    })
}

fn of_keyword(keyword: Keyword) -> String {
    let (form, meaning) = form_and_meaning(keyword);
    let keys = keys_for(keyword).map(|keys| format!("\n\nKeys: {keys}."));
    format!("`{form}`\n\n{meaning}{}", keys.unwrap_or_default())
}

fn of_address(operand: &Operand) -> Option<String> {
    let address =
        operand.constant.filter(|value| value.fract() == 0.0 && (0.0..65536.0).contains(value))?
            as u16;
    match operand.role {
        Role::Of(Keyword::Peek | Keyword::Poke, 0) => {
            let variable = SystemVariable::at(address)?;
            let size = if variable.length == 1 {
                "1 byte".into()
            } else {
                format!("{} bytes", variable.length)
            };
            Some(format!(
                "`{}`, a system variable of {size}\n\n{}",
                variable.name_for(address),
                variable.meaning
            ))
        }
        Role::Of(Keyword::Usr, 0) => {
            Some(format!("`{}`, a routine in the ROM", names::routine_at(address)?))
        }
        _ => None,
    }
}

/// `bytes` are all that one escape stands for.
fn of_escape(bytes: &[u8]) -> Option<String> {
    let (&code, parameters) = bytes.split_first()?;
    let parameters: Vec<String> = parameters.iter().map(u8::to_string).collect();
    let meaning = match (code, charset::to_unicode(code)) {
        (_, Some(letter)) if UDGS.contains(&code) => format!(
            "The UDG {letter}. Its eight rows start at `USR \"{}\"`. Keys: GRAPHICS, then {letter}",
            letter.to_ascii_lowercase()
        ),
        (_, Some(block)) if BLOCKS.contains(&code) => {
            let (quarters, has_shift) = (code - BLOCKS.start(), code - BLOCKS.start() >= 8);
            let digit = if has_shift { 15 - quarters } else { quarters };
            let shift = if has_shift { "CAPS SHIFT with " } else { "" };
            format!(
                "The block `{block}`. Keys: GRAPHICS, then {shift}{}",
                if digit == 0 { 8 } else { digit }
            )
        }
        (charset::INK..=charset::TAB, _) => {
            format!(
                "The control code for {} {}",
                CONTROL_NAMES[usize::from(code - charset::INK)],
                parameters.join(",")
            )
        }
        (charset::NUMBER, _) => "The hidden value of the number before it".into(),
        (..b' ', _) => "A control code".into(),
        _ => format!("The character `` {} ``", charset::describe(&[code]).trim()),
    };
    Some(format!("{}. It is `CHR$ {code}`.", meaning.trim_end()))
}

impl Document {
    /// With the text that it is about.
    pub fn help_at(&self, offset: usize) -> Option<(Span, String)> {
        self.line_at(offset)
            .and_then(|line| self.help_in(line, offset))
            .or_else(|| self.definition_of(offset))
    }

    fn help_in(&self, line: &ParsedLine, offset: usize) -> Option<(Span, String)> {
        let span = |range| span_of(&line.units, range);
        let at = (0..line.units.len()).find(|&at| span(at..at + 1).contains(&offset))?;
        let mark = line.parsed.marks.iter().find(|mark| mark.range.contains(&at));
        let mut operands = line.parsed.statements.iter().flat_map(|statement| &statement.operands);
        if let Some((range, Kind::Keyword(keyword))) =
            mark.map(|mark| (mark.range.clone(), mark.kind))
        {
            Some((span(range), of_keyword(keyword)))
        } else if line.units[at].escaped {
            let same =
                line.units[at..].iter().take_while(|unit| unit.start == line.units[at].start);
            Some((span(at..at + 1), of_escape(&same.map(|unit| unit.byte).collect::<Vec<_>>())?))
        } else {
            operands.find_map(|each| {
                Some((
                    span(each.range.clone()),
                    of_address(each).filter(|_| each.range.contains(&at))?,
                ))
            })
        }
    }

    /// The line where a jump lands, or where a name first gets its meaning.
    fn definition_of(&self, offset: usize) -> Option<(Span, String)> {
        const SHOWN: usize = 200;
        let (here, all) = self.occurrences_at(offset).filter(|(here, _)| !here.is_definition)?;
        let place = all.iter().find(|each| each.is_definition)?.span.start;
        let row = &self.text()[self.source().place(place).line_span];
        let row: String =
            charset::printable(row.trim()).replace("```", "").chars().take(SHOWN).collect();
        (!matches!(here.symbol, Symbol::Parameter(..)))
            .then(|| (here.span, format!("```\n{row}\n```")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_keyword_has_its_own_help_and_those_of_the_48k_have_keys() {
        for keyword in Keyword::all().chain(Keyword::OF_128K).chain(Keyword::OF_TIMEX) {
            assert!(form_and_meaning(keyword).0.contains(keyword.text()), "{keyword:?}");
            assert_eq!(keys_for(keyword).is_some(), keyword < Keyword::Spectrum, "{keyword:?}");
        }
        assert_eq!(keys_for(Keyword::Ink).unwrap(), "both shifts, then SYMBOL SHIFT with X");
    }
}
