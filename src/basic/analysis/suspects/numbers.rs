//! Numbers and words that are written oddly, and gaps in the numbering.

use super::findings::{Finding, Findings};
use super::weights::score;
use crate::basic::analysis::limits::Limit;
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Kind, Role};
use crate::basic::source::{Cause, Diagnostic, Severity};
use crate::basic::text::{Unit, digit_like};
use std::ops::Range;

const BITS_IN_A_ROW: usize = 8;

pub(super) fn find(findings: &mut Findings) {
    let survey = findings.survey;
    let bits = |node: usize, range: &Range<usize>| {
        survey.line(node).units[range.clone()].iter().filter(|unit| unit.byte != b' ').count()
    };
    let marks = || {
        survey.statements().flat_map(|(node, statement)| {
            survey.line(node).marks_in(&statement.range).iter().map(move |mark| (node, mark))
        })
    };
    let binary = || marks().filter(|(_, mark)| mark.kind == Kind::Binary);
    let is_short = |count: usize| count.abs_diff(BITS_IN_A_ROW) == 1;
    let uneven = binary().filter(|(node, mark)| is_short(bits(*node, &mark.range))).count();
    let has_whole_rows = uneven * 4 < binary().count();
    for (node, mark) in marks() {
        let place = (node, mark.range.clone());
        match mark.kind {
            Kind::Binary if has_whole_rows && is_short(bits(node, &mark.range)) => {
                let reason = format!(
                    "this has {} digits, and the others have eight",
                    bits(node, &mark.range)
                );
                findings.add(score::PROBABLE, Cause::Data, place, reason, None);
            }
            Kind::Text => find_mixed_words(node, mark.range.clone(), findings),
            _ => {}
        }
    }
    find_fractions(findings);
    find_gaps(findings);
}

/// Such as `SC0RE` and `1O0`.
fn find_mixed_words(node: usize, range: Range<usize>, findings: &mut Findings) {
    let units = &findings.survey.line(node).units[range.clone()];
    for (at, three) in (range.start + 1..).zip(units.windows(3)) {
        let [before, own, after]: [&Unit; 3] = [0, 1, 2].map(|index| &three[index]);
        let both = |test: fn(&u8) -> bool| test(&before.byte) && test(&after.byte);
        let letters = if after.byte.is_ascii_lowercase() { "ol" } else { "OI" };
        let meaning = match own.byte {
            _ if three.iter().any(|unit| unit.escaped) => None,
            b'0' | b'1' if both(u8::is_ascii_alphabetic) => {
                letters.as_bytes().get(usize::from(own.byte - b'0')).copied()
            }
            b'O' | b'l' | b'I' if both(u8::is_ascii_digit) => digit_like(own.byte),
            _ => None,
        };
        if let Some(meaning) = meaning {
            let reason = "this word has both letters and digits".into();
            findings.add(
                score::ODD,
                Cause::Unusual,
                (node, at..at + 1),
                reason,
                Some(char::from(meaning).into()),
            );
            return;
        }
    }
}

/// A point where only whole numbers make sense.
fn find_fractions(findings: &mut Findings) {
    let survey = findings.survey;
    for (node, statement) in survey.statements() {
        let rounded = statement.operands.iter().filter(|operand| {
            operand.role != Role::Of(Keyword::Beep, 0)
                && Limit::of(operand, statement).is_some_and(|limit| limit.is_whole())
        });
        let subscripts = statement.indexings.iter().flat_map(|each| &each.subscripts);
        for operand in rounded.chain(subscripts).filter(|operand| operand.constant.is_some()) {
            let written = survey.written(node, operand.range.clone());
            if written.contains('.') {
                let meaning = (operand.role == Role::Subscript).then(|| written.replace('.', ","));
                let (place, reason) =
                    ((node, operand.range.clone()), "a whole number goes here".into());
                findings.add(score::CULPRIT, Cause::Unusual, place, reason, meaning);
            }
        }
    }
}

/// One number is left out of a run that goes up evenly.
fn find_gaps(findings: &mut Findings) {
    const EVEN_STEPS: usize = 3;
    for lines in findings.survey.analysis.lines.windows(2 * EVEN_STEPS + 2) {
        let steps: Vec<u32> =
            lines.windows(2).map(|pair| pair[1].number.wrapping_sub(pair[0].number)).collect();
        let is_gap = (0..).zip(&steps).all(|(index, &step)| {
            step == steps[0].wrapping_mul(if index == EVEN_STEPS { 2 } else { 1 })
        });
        let after = &lines[EVEN_STEPS + 1];
        // Programmers skip to a round number on purpose.
        if is_gap && steps[0] > 0 && !after.number.is_multiple_of(steps[0].saturating_mul(10)) {
            let reason = format!(
                "the numbers skip {}, so a line may be missing",
                after.number.wrapping_sub(steps[0])
            );
            let suspect =
                Diagnostic::new(Severity::Suspect, Cause::LineNumber, after.head.clone(), reason);
            findings.found.push(Finding::new(score::GAP_IN_NUMBERS, suspect.in_line(after.number)));
        }
    }
}
