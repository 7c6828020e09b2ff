//! Generated programs are run before and after each edit, and must print the same.

use super::*;
use std::collections::BTreeMap;

/// `%` is a numeric variable, `&` a string variable, `~` a formula in quotes and `>` a later line.
const STATEMENTS: [&str; 30] = [
    "LET %=%+1",
    "LET &=~",
    "LET &=~",
    "LET &=&",
    "PRINT %;\" \";ab",
    "PRINT VAL ~",
    "PRINT VAL &",
    "PRINT FN f(%)",
    "PRINT FN g(%,~)",
    "PRINT VAL \"FN f(%)\"",
    "PRINT &",
    "PRINT LEN &;CODE &",
    "IF &=~ THEN PRINT \"same\"",
    "PRINT VAL (&+\"+\"+~)",
    "PRINT VAL &(1)",
    "PRINT VAL CHR$ (97+INT (RND*2))",
    "PRINT VAL (\"a\"+\"b\")",
    "RESTORE >: READ &",
    "READ &: PRINT VAL &",
    "DATA ~,~",
    "FOR i=1 TO 2: PRINT VAL \"i*%\": NEXT i",
    "GO TO >",
    "GO TO >",
    "IF %>3 THEN GO TO >",
    "GO SUB 9E2",
    "GO SUB VAL \"450*2\"",
    "FOR i=0 TO 7: POKE USR \"a\"+i,i: NEXT i",
    "LET p=23620: PRINT PEEK (p+1)",
    "PRINT PEEK (PEEK 23627+256*PEEK 23628)",
    "POKE 23618,132: POKE 23619,3: POKE 23620,1",
];

fn filled(dice: &mut Dice, pattern: &str, line: u32) -> String {
    let mut previous = ' ';
    let part = |mark: char| {
        let is_line = std::mem::replace(&mut previous, mark) == ' ';
        let choices: &[&str] = match mark {
            '%' => &["a", "b", "x"],
            '&' => &["s$", "t$"],
            '~' => &["\"%\"", "\"%*2\"", "\"%+ab\"", "\"7\"", "\"%+SGN %\""],
            '>' if is_line => return (line + dice.random_range(1..30)).to_string(),
            _ => return mark.into(),
        };
        let choice = choices.choose(dice).unwrap();
        filled(dice, choice, line)
    };
    pattern.chars().map(part).collect()
}

fn program(dice: &mut Dice) -> String {
    let start = "1 LET a=2: LET b=3: LET x=5: LET ab=11: LET s$=~: LET t$=~\n\
                 2 DEF FN f(x)=VAL ~+x: DEF FN g(a,s$)=VAL s$*a\n";
    let (mut text, mut line) = (filled(dice, start, 0), 2);
    for _ in 0..6 {
        line += dice.random_range(1..20);
        let statement = STATEMENTS.choose(dice).unwrap();
        text += &format!("{line} {}\n", filled(dice, statement, line).replace("PRINT ", "print"));
    }
    text + "800 PRINT a;b;x: STOP : DATA \"1\",\"2\"\n900 PRINT \"sub\": RETURN\n"
}

/// What it prints, and its report without the line.
fn run(text: &str) -> (String, Option<char>) {
    let spectrum = Spectrum::running(text).until_it_ends();
    (spectrum.text.clone(), spectrum.report().chars().next())
}

#[test]
fn an_edit_that_is_not_refused_keeps_what_the_program_prints() {
    const PROGRAMS: u64 = 60;
    let mut accepted = [0; 3];
    for seed in 0..PROGRAMS {
        let text = program(&mut dice(seed));
        let (document, before) = (document(&text), run(&text));
        let mut check = |kind: usize, edits: Option<Vec<Edit>>| {
            let Some(after) =
                edits.filter(|edits| !edits.is_empty()).map(|edits| applied(&text, &edits))
            else {
                return;
            };
            assert_eq!(before, run(&after), "{text}\nhas become\n{after}");
            accepted[kind] += 1;
        };
        check(0, Some(document.format()));
        let (edits, problems) = document.renumber(Default::default());
        check(1, (problems.error_count() == 0).then_some(edits));
        let places: BTreeMap<_, _> = (document.occurrences().into_iter().rev())
            .map(|each| (format!("{:?}", each.symbol), each.span.start))
            .collect();
        for &place in places.values() {
            let name = ["z", "z", "fresh", "x"][(place + seed as usize) % 4];
            check(2, document.rename(place, name).ok());
        }
    }
    // Refusing everything would be no answer.
    assert!(
        accepted[0] > PROGRAMS / 2 && accepted[1] > PROGRAMS / 3 && accepted[2] > 2 * PROGRAMS,
        "{accepted:?}"
    );
}
