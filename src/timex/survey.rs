//! Finds what a program does that cannot be the same on a Spectrum.

use super::addresses::{Addresses, Layout};
use super::machine_code::{CodeFile, Trial};
use super::rewriting::{Place, Plan, printed_as, rewritten};
use super::runtime::{self, PROGRAM_START};
use super::strings::keywords_for_val;
use crate::basic::analysis::ParsedLine;
use crate::basic::analysis::dependence::{Dependence, Reach};
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Flow, Kind, Role, Statement};
use crate::basic::program::Program;
use crate::basic::text::span_of;
use crate::basic::workspace::PROGRAM_ROOM;
use crate::basic::{Cause, Diagnostic, Listing, Severity};
use crate::spectrum::sysvar;
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};

/// The stream through which the Larken disk system takes the next statement.
const LARKEN_STREAM: f64 = 4.0;

const UNREACHED: &str =
    "only a calculated jump or a command can get here, and the program then stops with report J";

/// A statement, and where it is.
#[derive(Clone, Copy)]
struct Site<'a> {
    line: &'a ParsedLine,
    index: usize,
    statement: &'a Statement,
}

impl Site<'_> {
    fn place(self) -> Place {
        (self.line.number as u16, (self.index + 1) as u8)
    }

    fn say(self, severity: Severity, message: impl Into<String>) -> Diagnostic {
        let span = span_of(&self.line.units, self.statement.range.clone());
        Diagnostic::new(severity, Cause::Untranslatable, span, message).in_line(self.line.number)
    }

    /// Whether it is worked out when another statement runs, with that one's values.
    fn is_deferred(self) -> bool {
        matches!(self.statement.keyword, Some(Keyword::DefFn | Keyword::Data))
    }

    fn calls_code(self) -> bool {
        self.statement.operands.iter().any(|operand| {
            operand.role == Role::Of(Keyword::Usr, 0)
                && !operand.is_text
                && operand.constant != Some(0.0)
        })
    }
}

/// `program` is the listing's, as a Timex stores it. It comes back converted, with all that must be said.
pub fn converted(
    listing: &Listing,
    program: &Program,
    files: &[CodeFile],
) -> (Program, Vec<Diagnostic>) {
    let sites: Vec<Site> = (listing.analysis.lines.iter())
        .flat_map(|line| {
            let statements = line.parsed.statements.iter().enumerate();
            statements.map(move |(index, statement)| Site { line, index, statement })
        })
        .collect();
    let dependence = Dependence::of(&listing.analysis, &listing.program);
    let (reaches, is_complete) = dependence.reaches();
    let (clears, reaches): (Vec<_>, Vec<_>) =
        reaches.into_iter().partition(|reach| reach.keyword == Keyword::Clear);
    let layout = Layout::of(program, clears.into_iter().map(|reach| reach.addresses));
    // By the statement's place in `sites`.
    let mut refusals: BTreeMap<usize, String> = sites
        .iter()
        .enumerate()
        .filter_map(|(index, &site)| Some((index, foreign(site)?)))
        .collect();
    for (index, keyword) in keywords_for_val(listing) {
        let name = keyword.text();
        refusals.entry(index).or_insert(format!(
            "{name} is not converted inside a string for VAL; write it outside the quotes"
        ));
    }
    let mut uses = HashMap::<_, Vec<Addresses>>::new();
    for reach in reaches {
        if let Some(message) = out_of_reach(&reach, files, &layout) {
            refusals.entry(reach.statement).or_insert(message);
        }
        uses.entry((reach.statement, reach.keyword)).or_default().push(reach.addresses);
    }
    let mut plan = Plan::default();
    for (&(index, keyword), all) in uses.iter().filter(|_| is_complete) {
        let is_same = all.iter().all(|addresses| layout.is_same(keyword, addresses));
        plan.unchecked.extend(
            (is_same && !sites[index].is_deferred()).then(|| (sites[index].place(), keyword)),
        );
    }
    plan.barred.extend(refusals.keys().map(|&index| sites[index].place()));
    let trial = OnceCell::new();
    for (index, site) in sites.iter().enumerate().filter(|(_, site)| site.calls_code()) {
        if plan.barred.contains(&site.place()) {
            continue;
        }
        let anywhere = vec![0..=u16::MAX];
        let mut all = uses.get(&(index, Keyword::Usr)).unwrap_or(&anywhere).iter();
        let fault = all.find_map(|addresses| {
            let address = (addresses.len() == 1).then(|| *addresses.start());
            let trial = trial.get_or_init(|| Trial::of(&rewritten(program, &plan), files, &layout));
            trial.as_ref()?.fault(site.place(), address, &layout)
        });
        refusals.extend(fault.map(|fault| (index, format!("USR's machine code {fault}"))));
    }
    plan.barred.extend(refusals.keys().map(|&index| sites[index].place()));
    let are_reached = dependence.are_reached();
    let refused = |(index, message): (usize, String)| match sites[index] {
        site if are_reached[index] || site.is_deferred() => site.say(Severity::Error, message),
        site => site.say(Severity::Warning, message).hint(UNREACHED),
    };
    let mut said: Vec<Diagnostic> = refusals.into_iter().map(refused).collect();
    let numbers = listing.analysis.line_numbers().map(|(number, _)| number).collect();
    said.extend(sites.iter().filter_map(|&site| caution(site, &numbers)));
    let result = rewritten(program, &plan);
    said.extend(misfit(&sites, &result));
    (result, said)
}

/// Why the converted program has no room for the support code, if it has none.
fn misfit(sites: &[Site], converted: &Program) -> Option<Diagnostic> {
    let is_code = |site: &&Site| site.statement.keyword.is_some_and(|each| each != Keyword::Rem);
    if let Some(site) = sites.iter().filter(is_code).find(|site| site.line.number == 0) {
        let message = "line 0 is needed for the support code, so only a REM can share that number";
        return Some(site.say(Severity::Error, message));
    }
    let room = PROGRAM_ROOM - usize::from(PROGRAM_START - sysvar::PROGRAM_START);
    let excess = (converted.size() - runtime::size()).checked_sub(room + 1)? + 1;
    let message = format!("once converted, the program is {excess} bytes too big");
    Some(Diagnostic { cause: Cause::TooBig, ..sites.last()?.say(Severity::Error, message) })
}

/// Why a statement of this kind is refused, if it is.
fn foreign(site: Site) -> Option<String> {
    use Keyword::*;
    let Site { line, index, statement } = site;
    let keyword = statement.keyword?;
    let after = line.marks_in(&statement.range).first()?.range.end;
    let next = line.units[after..].iter().map(|unit| unit.byte).find(|&byte| byte != b' ');
    let follows_larken = index.checked_sub(1).is_some_and(|index| {
        let before = &line.parsed.statements[index];
        before.keyword == Some(Print)
            && matches!(&before.operands[..], [only] if only.role == Role::Stream
                && only.constant == Some(LARKEN_STREAM)
                && line.units[only.range.end..before.range.end].iter().all(|unit| unit.byte == b' '))
    });
    let name = keyword.text();
    let disk =
        |command: String| format!("{command} is a disk command, and typein has no disk drive");
    Some(match (keyword, next) {
        (Delete, _) => "DELETE is the Timex's own, and is not converted".into(),
        (Reset, Some(b'#')) => "RESET # is for a Timex's devices, and is not converted".into(),
        (Cat | Erase | Format | Move, _) => disk(name.into()),
        (Load | Save | Merge | Verify, Some(b'*')) => disk(format!("{name} *")),
        (_, Some(b'/')) if keyword != Rem => disk(format!("{name} /")),
        (Load | Save | Merge | Verify | GoTo | New, _) if follows_larken => {
            disk(format!("PRINT #4: {name}"))
        }
        _ if line.parsed.is_128_basic
            && (Keyword::OF_128K.contains(&keyword) || next == Some(b'!')) =>
        {
            format!("this {name} is 128 BASIC, which a Timex does not have")
        }
        _ => return None,
    })
}

/// Warns of what a person may not expect.
fn caution(site: Site, numbers: &HashSet<u32>) -> Option<Diagnostic> {
    let Site { line, statement, .. } = site;
    let strings = line.marks_in(&statement.range).iter().filter(|mark| mark.kind == Kind::Text);
    let mut codes = strings.flat_map(|mark| &line.units[mark.range.clone()]).map(|unit| unit.byte);
    let message = match (&statement.flow, statement.keyword) {
        (Flow::Trap(Some(target)), _) if !numbers.contains(target) => {
            let message =
                format!("there is no line {target}, so an error hangs the program, as on a Timex");
            let warning = site.say(Severity::Warning, message);
            return Some(Diagnostic { cause: Cause::MissingLine, ..warning });
        }
        (_, Some(keyword @ (Keyword::List | Keyword::Llist))) => {
            format!("{} shows the lines as they are once converted", keyword.text())
        }
        _ => {
            let keyword = codes.find_map(printed_as)?;
            format!(
                "on a Timex `{}` is the keyword {}; here it is so only in a string that is printed directly",
                char::from(keyword.code()),
                keyword.text()
            )
        }
    };
    Some(site.say(Severity::Warning, message))
}

/// Why this use of addresses or ports is sure not to be the same, if it is.
fn out_of_reach(reach: &Reach, files: &[CodeFile], layout: &Layout) -> Option<String> {
    let Reach { keyword, addresses, .. } = reach;
    let (name, obstacle) = (keyword.text(), |address| layout.obstacle(*keyword, address));
    if matches!(keyword, Keyword::Load | Keyword::Save | Keyword::Verify) {
        // With no address of its own, LOAD takes the file's.
        let of_file = |&(start, bytes): &CodeFile| {
            start..=start.saturating_add((bytes.len() as u16).saturating_sub(1))
        };
        let blocks = match *addresses.start() == 0 && *addresses.end() == u16::MAX {
            true => files.iter().filter(|_| *keyword == Keyword::Load).map(of_file).collect(),
            false => vec![addresses.clone()],
        };
        let (address, what) =
            blocks.into_iter().flatten().find_map(|address| Some((address, obstacle(address)?)))?;
        return Some(format!("{name} CODE reaches {address}, which is {what}"));
    }
    let (first, last) = (addresses.start(), addresses.end());
    let what =
        obstacle(*first).filter(|_| addresses.clone().all(|each| obstacle(each).is_some()))?;
    Some(match first == last {
        true => format!("{name} {first} is {what}"),
        false => format!("this {name} has an address from {first} to {last}, which is {what}"),
    })
}
