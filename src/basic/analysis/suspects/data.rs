//! DATA that does not fit its READ, or its neighbours.

use super::findings::Findings;
use super::weights::score;
use crate::basic::analysis::survey::Survey;
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Effect, Flow, Operand, Role};
use crate::basic::source::Cause;
use std::collections::HashSet;

const UDG_ROWS: usize = 8;
/// Statements that are followed to see what READ takes.
const PATIENCE: usize = 100_000;

struct Row<'a> {
    node: usize,
    items: Vec<&'a Operand>,
}

pub(super) fn find(findings: &mut Findings) {
    let statements = findings.survey.statements();
    let rows = statements.map(|(node, statement)| Row { node, items: statement.data().collect() });
    let rows: Vec<Row> = rows.filter(|row| !row.items.is_empty()).collect();
    find_fractions(&rows, findings);
    find_uneven_rows(&rows, findings);
    follow_reading(&rows, findings);
}

/// `9.10` for `9,10`.
fn find_fractions(rows: &[Row], findings: &mut Findings) {
    let survey = findings.survey;
    let written = |row: &Row, item: &Operand| survey.written(row.node, item.range.clone());
    let fractions = |row: &Row| {
        row.items
            .iter()
            .filter(|item| item.constant.is_some() && written(row, item).contains('.'))
            .count()
    };
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| fractions(row) == 1) {
        let near = &rows[index.saturating_sub(2)..rows.len().min(index + 3)];
        let is_alone = near.iter().map(fractions).sum::<usize>() == 1;
        for item in row.items.iter().filter(|item| item.constant.is_some()) {
            let text = written(row, item);
            if text.split_once('.').is_some_and(|(whole, _)| whole.ends_with(char::is_numeric)) {
                let score = if is_alone { score::LIKELY } else { score::ODD };
                let (score, place) = (
                    score + score::FOR_NEEDLESS_ZERO * u8::from(text.ends_with('0')),
                    (row.node, item.range.clone()),
                );
                let reason = "this is the only item here with a point".into();
                findings.add(score, Cause::Data, place, reason, Some(text.replace('.', ",")));
            }
        }
    }
}

fn find_uneven_rows(rows: &[Row], findings: &mut Findings) {
    let survey = findings.survey;
    let mut operands = survey.statements().flat_map(|(_, statement)| &statement.operands);
    let defines_udgs = operands.any(|each| each.role == Role::Of(Keyword::Usr, 0) && each.is_text);
    for (index, row) in rows.iter().enumerate() {
        let (count, place) =
            (row.items.len(), (row.node, survey.statement(row.node).range.clone()));
        let near =
            (index.saturating_sub(2)..rows.len().min(index + 3)).filter(|&other| other != index);
        let near: Vec<usize> = near.map(|other| rows[other].items.len()).collect();
        let usual = [count + 1, count - 1].into_iter().find(|usual| {
            near.iter().filter(|&other| other == usual).count() >= 2 && !near.contains(&count)
        });
        let numbers: Vec<f64> = row.items.iter().filter_map(|item| item.constant).collect();
        let is_udg = defines_udgs
            && count - numbers.len() <= 1
            && numbers.iter().all(|number| (0.0..256.0).contains(number));
        if is_udg && numbers.len().abs_diff(UDG_ROWS) == 1 && !near.contains(&count) {
            let reason = format!("this has {} numbers, and a UDG has eight rows", numbers.len());
            findings.add(score::UDG_OF_WRONG_HEIGHT, Cause::Data, place, reason, None);
        } else if let Some(usual) = usual {
            let reason = format!("this has {count} items, and the DATA around it has {usual}");
            findings.add(score::UNEVEN_DATA, Cause::Data, place, reason, None);
        }
    }
}

/// Goes the way that the program does if no IF is true, for as long as it is known what READ takes next.
fn follow_reading(rows: &[Row], findings: &mut Findings) {
    let (survey, graph) = (findings.survey, &findings.survey.graph);
    let items: Vec<(usize, &Operand)> =
        rows.iter().flat_map(|row| row.items.iter().map(|&item| (row.node, item))).collect();
    let (mut node, mut next_item) = (survey.entries[0], Some(0));
    // Each loop has its letter, its first statement, and the rounds to go if they are known.
    let (mut calls, mut loops) = (Vec::new(), Vec::<(u8, usize, Option<u32>)>::new());
    let (mut jumps_taken, mut reads_seen) = (HashSet::new(), HashSet::new());
    let mut is_unsure = false;
    for _ in 0..PATIENCE {
        let Some(statement) = graph.nodes.get(node).map(|node| node.statement) else { break };
        for effect in &statement.effects {
            let Effect::Read { into, .. } = effect else { continue };
            reads_seen.insert(node);
            next_item =
                next_item.filter(|_| !is_unsure && loops.iter().all(|each| each.2.is_some()));
            let Some(index) = &mut next_item else { continue };
            let (line, place) = (survey.line(node).number, (node, statement.range.clone()));
            let Some(&(item_node, item)) = items.get(*index) else {
                let reason =
                    format!("READ needs more items than DATA has, which is {}", items.len());
                return findings.add(score::LIKELY, Cause::Data, place, reason, None);
            };
            if item.is_text != into.is_some() {
                let wanted = if item.is_text { "number" } else { "string" };
                let reason = format!(
                    "the READ in line {line} wants a {wanted} here, so an item is missing or extra"
                );
                return findings.add(
                    score::LIKELY,
                    Cause::Data,
                    (item_node, item.range.clone()),
                    reason,
                    None,
                );
            }
            *index += 1;
        }
        node = match statement.flow {
            Flow::If => {
                let mut skipped =
                    (node + 1..graph.next_line(node)).map(|node| survey.statement(node));
                is_unsure |= skipped.any(|each| {
                    use Keyword::*;
                    matches!(each.keyword, Some(Read | Restore | GoTo | GoSub | Return | Next))
                }) && !reads_seen.is_empty();
                graph.next_line(node)
            }
            Flow::Restore(line) => {
                let first = |line| items.partition_point(|(node, _)| *node < graph.target(line));
                (next_item, is_unsure) = (line.map(first), false);
                node + 1
            }
            Flow::Jump(Some(line)) if jumps_taken.insert(node) => graph.target(line),
            Flow::Call(Some(line)) => {
                calls.push(node + 1);
                graph.target(line)
            }
            Flow::Return if let Some(back) = calls.pop() => back,
            Flow::For { letter, rounds } => {
                loops.retain(|each| each.0 != letter);
                loops.push((letter, node + 1, rounds));
                node + 1
            }
            Flow::Next(letter)
                if let Some(own) = loops.iter().position(|each| each.0 == letter) =>
            {
                loops.truncate(own + 1);
                match &mut loops[own] {
                    (_, first, Some(rounds @ 2..)) => {
                        *rounds -= 1;
                        *first
                    }
                    _ => loops.pop().map_or(node, |_| node + 1),
                }
            }
            Flow::Jump(_) | Flow::Call(_) | Flow::Return | Flow::Run(_) => break,
            _ if statement.keyword == Some(Keyword::Stop) => break,
            _ => node + 1,
        };
    }
    note_spare_items(survey, &items, next_item.filter(|_| !is_unsure), reads_seen.len(), findings);
}

fn note_spare_items(
    survey: &Survey,
    items: &[(usize, &Operand)],
    next_item: Option<usize>,
    reads_seen: usize,
    findings: &mut Findings,
) {
    let reads = survey.statements().filter(|(_, each)| each.keyword == Some(Keyword::Read)).count();
    let spare = next_item.filter(|_| reads == reads_seen && !survey.has(Keyword::Restore));
    if let Some((taken, &(node, item))) = spare.and_then(|taken| Some((taken, items.get(taken)?))) {
        let score = if items.len() == taken + 1 { score::PROBABLE } else { score::FAINT };
        let reason = format!("READ takes {taken} items, and DATA has {}", items.len());
        findings.add(score, Cause::Data, (node, item.range.clone()), reason, None);
    }
}
