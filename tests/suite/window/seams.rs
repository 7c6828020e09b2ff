//! Random sequences of all that a person does, with what must hold after each step.

use super::*;
use crate::support::{Dice, dice};
use app::Page;
use rand::RngExt;
use std::collections::BTreeMap;
use typein::Model;
use typein::basic::workspace;
use typein::formats::SnapshotFormat;
use typein::runner::Wait;
use typein::spectrum::rom::Rom;

const FILES: [&str; 3] = ["a/game.bas", "b/game.bas", "b/other.bas"];
const STICKS: [&str; 5] = ["no joystick", "Kempston", "Sinclair", "cursor", "your keys"];
const CHEAT: u16 = 40000;
const OWNER: u16 = 40100;
const SCORE: u16 = 40101;
const SAVED_BY: u16 = 40102;
const SAVED_SCORE: u16 = 40103;

fn listing(index: usize, version: u32) -> String {
    format!(
        "10 POKE {OWNER},{index}+1: REM version {version}
20 INPUT LINE c$
30 IF c$=\"s\" THEN DIM h(2): LET h(1)=PEEK {OWNER}: LET h(2)=PEEK {SCORE}: SAVE \"hi\" DATA h(): GO TO 20
40 IF c$=\"l\" THEN LOAD \"hi\" DATA h(): POKE {SAVED_BY},h(1): POKE {SAVED_SCORE},h(2): GO TO 20
50 IF LEN c$>2 THEN POKE {SCORE},VAL c$
60 GO TO 20"
    )
}

/// What the person expects of one program.
#[derive(Default)]
struct Expected {
    has_cheat: bool,
    stick: usize,
    model: Model,
    /// With its score, unless a rewind may have saved again.
    save: Option<Option<u8>>,
    /// The score in the quick save.
    slot: Option<u8>,
}

struct Trial {
    person: Person,
    dice: Dice,
    open: usize,
    expected: [Expected; FILES.len()],
    /// Lines that were typed into the machine.
    typed: Vec<String>,
    saves: BTreeMap<String, Vec<u8>>,
}

fn window(desk: Rc<Desk>, index: usize) -> Person {
    let source = ProgramSource::File(desk.path(FILES[index]));
    Person::at(
        desk,
        Some(source),
        Settings::default(),
        Options { watch: Some(Vec::new()), ..Options::default() },
    )
}

impl Trial {
    fn new(seed: u64) -> Self {
        let desk = Desk::new();
        for (index, name) in FILES.into_iter().enumerate() {
            desk.write(name, listing(index, 0));
            desk.write(&name.replace(".bas", ".pok"), format!("NLives\nZ 8 {CHEAT} 201 0\nY\n"));
        }
        let person = window(desk.into(), 0);
        Self {
            person,
            dice: dice(seed),
            open: 0,
            expected: Default::default(),
            typed: Vec::new(),
            saves: BTreeMap::new(),
        }
    }

    fn come_to_the_question(&mut self) {
        if self.person.wait(1.0).app.session().waiting() != Some(Wait::Input) {
            self.person.press(Key::Escape).wait(2.0).paste("GO TO 10\n");
        }
        // A rewind may end in the middle of an answer.
        self.person.press(Key::Home);
    }

    /// Gives the step's name.
    fn step(&mut self, number: u32) -> &'static str {
        let (person, expected) = (&mut self.person, &mut self.expected[self.open]);
        let score = person.peek(SCORE);
        match self.dice.random_range(0..14) {
            0 | 1 => {
                person.type_text(&format!("{}\n", self.dice.random_range(100..=255)));
                "playing"
            }
            2 => {
                self.open = self.dice.random_range(0..FILES.len());
                if self.dice.random() {
                    person.opens(FILES[self.open]);
                } else {
                    assert!(person.app.close(false));
                    *person = window(person.desk.clone(), self.open);
                }
                assert_eq!(person.app.session().machine.model(), self.expected[self.open].model);
                "opening"
            }
            3 => {
                person.desk.write(
                    FILES[self.open],
                    listing(self.open, number) + &" ".repeat(number as usize),
                );
                let lines =
                    workspace::lines(&person.wait(0.5).app.session().basic_memory()).to_vec();
                assert_contains(&String::from_utf8_lossy(&lines), &format!("version {number}"));
                "saving the file"
            }
            4 => {
                self.typed.push(format!("typed at step {number}."));
                person
                    .press(Key::Escape)
                    .wait(0.5)
                    .paste(&format!("{} REM typed at step {number}.", 1000 + number));
                "typing a line"
            }
            5 => {
                person.type_text("s\n").type_text(" ").wait(1.0);
                expected.save = Some(Some(score));
                "SAVE"
            }
            6 if let Some(saved) = expected.save => {
                person.type_text("l\n").is_not_told("another program");
                assert_eq!(usize::from(person.peek(SAVED_BY)), self.open + 1);
                assert!(saved.is_none_or(|saved| saved == person.peek(SAVED_SCORE)));
                "LOAD"
            }
            7 => {
                person.press_f(5);
                expected.slot = Some(score);
                "a quick save"
            }
            8 if expected.slot.is_some() => {
                person.press_f(5).does(Action::UndoQuickSave);
                "a quick save that is undone"
            }
            6 | 8 | 9 => {
                if person.press_f(9).app.overlay().text().contains("with its old lines") {
                    person.type_text("l\n");
                }
                while person.app.is_catching_up() {
                    person.tick();
                }
                match (expected.slot, person) {
                    (Some(saved), person) => assert_eq!(person.peek(SCORE), saved),
                    (None, person) => _ = person.is_told("Nothing is saved"),
                }
                "a quick load"
            }
            10 => {
                person
                    .down(Key::Function(8))
                    .wait(self.dice.random_range(0.1..1.0))
                    .up(Key::Function(8));
                expected.save = expected.save.map(|_| None);
                // Undoing what was typed is what rewinding is for.
                self.typed.clear();
                "rewinding"
            }
            11 => {
                person.does(Action::Cheat(0));
                expected.has_cheat ^= true;
                "cheating"
            }
            12 => {
                expected.model = Model::ALL[self.dice.random_range(0..Model::ALL.len())];
                assert_eq!(
                    person.does(Action::RestartOn(expected.model)).app.session().machine.model(),
                    expected.model
                );
                "changing the model"
            }
            _ => {
                person.does(Action::ChangeArrows(1));
                expected.stick = (expected.stick + 1) % STICKS.len();
                "changing the joystick"
            }
        }
    }

    fn check_nothing_has_crossed(&self) {
        assert_eq!(usize::from(self.person.peek(OWNER)), self.open + 1);
    }

    fn check_the_menu_tells_the_truth(&mut self) {
        let (person, expected) = (&mut self.person, &self.expected[self.open]);
        assert_eq!(person.peek(CHEAT), if expected.has_cheat { 201 } else { 0 });
        let model = person.app.session().machine.model();
        let has_kempston = person.app.session().machine.peripherals().joystick.is_some();
        assert_eq!(has_kempston, STICKS[expected.stick] == "Kempston");
        person
            .finds_on(Page::Cheats, if expected.has_cheat { "Lives on" } else { "Lives off" })
            .finds_on(Page::Controls, &format!("Arrows and Tab < {} >", STICKS[expected.stick]))
            .finds_on(Page::Machine, &format!("Model {model}"));
    }

    fn check_nothing_is_lost(&mut self) {
        let desk = &self.person.desk;
        let now: BTreeMap<_, _> = desk
            .names_in("saves")
            .into_iter()
            .map(|name| (name.clone(), desk.read(&format!("saves/{name}"))))
            .collect();
        assert!(self.saves.iter().all(|(name, bytes)| now.get(name) == Some(bytes)));
        self.saves = now;
        let has = |memory: &[u8], line: &String| String::from_utf8_lossy(memory).contains(line);
        let running = self.person.app.session().basic_memory();
        let (gone, still_running): (Vec<_>, _) =
            self.typed.drain(..).partition(|line| !has(workspace::lines(&running), line));
        self.typed = still_running;
        for line in gone {
            let is_kept =
                desk.names_in("data/states").iter().filter(|name| name.ends_with(".szx")).any(
                    |name| {
                        let machine = SnapshotFormat::Szx
                            .read(&desk.read(&format!("data/states/{name}")), &Rom::genuine());
                        has(workspace::lines(&machine.unwrap().memory), &line)
                    },
                );
            assert!(is_kept, "the line {line} is in no autosave");
        }
    }
}

#[test]
fn nothing_is_lost_nothing_crosses_between_programs_and_the_menu_tells_the_truth() {
    let trials = std::env::var("TYPEIN_SEAM_TRIALS").map_or(2, |count| count.parse().unwrap());
    for seed in 0..trials {
        let mut trial = Trial::new(seed);
        for number in 1..=50 {
            let step = trial.step(number);
            println!("seed {seed}, step {number}: {step}");
            trial.come_to_the_question();
            trial.check_nothing_has_crossed();
            trial.check_the_menu_tells_the_truth();
            trial.check_nothing_is_lost();
        }
    }
}
