//! The ROM's translation beside the interpreter. Two copies of a machine are given the same keys, and
//! are stopped and interrupted at the same random moments. They must never differ in anything.

use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use typein::runner::{watched_addresses, watched_in_editor};
use typein::spectrum::keyboard::Keys;
use typein::spectrum::memory::{Paging, RAM_START};
use typein::spectrum::rom::editor::{self, PAGING_ROUTINES_IN_RAM};
use typein::spectrum::timing::TStates;
use typein::spectrum::{Machine, Stop, Watches, rom};
use typein::{Game, Model, Settings, Spectrum};

/// A release build, which CI runs too, has time for more.
const EFFORT: u64 = if cfg!(debug_assertions) { 1 } else { 24 };
const HALT: u8 = 0x76;

struct Twins {
    translated: Machine,
    interpreted: Machine,
    watches: Watches,
    dice: Dice,
    /// Whether translated code has been seen to run. If none did, the twins would agree for nothing.
    has_translated: bool,
}

/// Whether translated code runs in one twin and not the other, from any of the next few instructions.
/// Copies are given a ROM that is all HALTs, with which the translation and the interpreter must differ.
fn only_one_translates(twins: [&Machine; 2], watches: &Watches) -> bool {
    let blank = Machine::new(&rom::Rom::from_image(vec![HALT; rom::SIZE]).unwrap()).memory;
    let cpu_with_blank_rom = |machine: &Machine| {
        let mut copy = machine.clone();
        copy.memory = blank.clone();
        copy.memory.poke_all(RAM_START, machine.memory.ram());
        // Near a deadline, everything is interpreted.
        copy.run(copy.now() + TStates(20_000), watches);
        format!("{:X?}", copy.cpu)
    };
    let mut twins = twins.map(Machine::clone);
    (0..20).any(|_| {
        twins.iter_mut().for_each(|each| each.run_for(TStates(1)));
        cpu_with_blank_rom(&twins[0]) != cpu_with_blank_rom(&twins[1])
    })
}

impl Twins {
    fn of(mut machine: Machine, seed: u64) -> Self {
        machine.follow_beam(seed.is_multiple_of(2));
        let mut interpreted = machine.clone();
        interpreted.interpret_everything();
        let watches = Watches::at(watched_addresses()).and_in_editor(watched_in_editor());
        Self {
            translated: machine,
            interpreted,
            watches,
            dice: Dice::seed_from_u64(seed),
            has_translated: false,
        }
    }

    fn change(&mut self, change: impl Fn(&mut Machine)) {
        [&mut self.translated, &mut self.interpreted].into_iter().for_each(change);
    }

    fn run_a_little(&mut self, name: &str) -> Stop {
        self.has_translated = self.has_translated
            || only_one_translates([&self.translated, &self.interpreted], &self.watches);
        let longest = *[50, 3000, 20_000, 200_000].choose(&mut self.dice).unwrap();
        let deadline = self.translated.now() + TStates(self.dice.random_range(1..longest));
        let [one, other] = [&mut self.translated, &mut self.interpreted];
        let place = format!("{name}, from {:04X} at T-state {}", one.cpu.pc, one.now().0);
        let stop = one.run(deadline, &self.watches);
        assert_eq!(stop, other.run(deadline, &self.watches), "{place}");
        assert_eq!(format!("{:X?}", one.cpu), format!("{:X?}", other.cpu), "{place}");
        assert_eq!((one.now(), one.ula_output()), (other.now(), other.ula_output()), "{place}");
        assert_eq!(one.memory.paging(), other.memory.paging(), "{place}");
        for bank in one.memory.bank_numbers() {
            assert!(one.memory.bank(bank) == other.memory.bank(bank), "bank {bank}: {place}");
        }
        assert!(one.take_speaker_edges().eq(other.take_speaker_edges()), "sound: {place}");
        assert!(one.take_paper() == other.take_paper(), "paper: {place}");
        assert!(stop != Stop::FrameEnd || one.picture() == other.picture(), "picture: {place}");
        stop
    }

    /// Types keys from `marks` all the while.
    fn run_frames(&mut self, frames: u64, marks: &[u8], name: &str) {
        for frame in 0..frames {
            if frame % 7 == 0 {
                let mark = marks.choose(&mut self.dice).filter(|_| frame % 14 == 0);
                let keys = mark.map_or(Keys::NONE, |mark| Keys::marked(*mark));
                self.change(|machine| machine.peripherals_mut().keys = keys);
            }
            while self.run_a_little(name) != Stop::FrameEnd {}
            // A leap forward brings the next interrupt, and the contention, at another moment.
            if self.dice.random_ratio(1, 4) {
                let t = self.dice.random_range(100..69_000);
                self.change(|machine| machine.set_frame_time(t));
            }
        }
        assert!(self.has_translated, "no translated code has run: {name}");
    }
}

fn started(text: &str, model: Model) -> Machine {
    let settings = Settings { model: Some(model), seed: Some(1), ..Settings::default() };
    let opened = Spectrum::open("test.bas", text.as_bytes(), &settings);
    opened.unwrap_or_else(|error| panic!("{error}\n{text}")).machine().clone()
}

fn pick(dice: &mut Dice, choices: &str) -> String {
    choices.split('|').collect::<Vec<_>>().choose(dice).unwrap().to_string()
}

/// Fills in each # with a number and each @ with a string. None of them can stop the program.
fn filled(dice: &mut Dice, pattern: &str, depth: u8) -> String {
    let part = |dice: &mut Dice, letter| match (letter, depth) {
        ('#', 0) => pick(dice, "a|b|long|0|1|7|255|40000|.3|2.5e4|1e-9|PI|RND|m(2,3)"),
        ('@', 0) => pick(dice, "a$|\"\"|\"zx\"|INKEY$|w$(2)|\"12.5\""),
        ('#', _) => {
            let pattern = pick(
                dice,
                "(#+#)|(#-#)|(#*SIN ATN #)|(#/(1+ABS #))|-#|INT #|SQR ABS #|ATN #|LN (1+ABS #)|\
                 EXP SGN #|(2^COS SGN #)|(#<#)|(#=#)|(# AND #)|(NOT #)|LEN @|CODE @|(@>@)|VAL STR$ #|FN f(#)|#|#",
            );
            filled(dice, &pattern, depth - 1)
        }
        ('@', _) => {
            let pattern = pick(dice, "(@+@)|STR$ #|CHR$ (70+SGN #)|(@+\"abc\")(2 TO 3)|(@ AND #)");
            filled(dice, &pattern, depth - 1)
        }
        _ => letter.to_string(),
    };
    pattern.chars().map(|letter| part(dice, letter)).collect()
}

fn random_program(dice: &mut Dice) -> String {
    const STATEMENTS: &str = "LET a=ATN #|LET b=INT (9*ATN #)|LET long=SGN #|LET a$=(@+\"xy\")( TO 2)|\
        LET w$(2)=@|LET m(2,3)=ATN #|PRINT #;@,|PRINT AT 9+b/2,3; INK 2+a; OVER 1;@|IF # THEN GO SUB 900|\
        FOR i=1 TO 3: LET a=ATN #: NEXT i|PLOT 90+b,80: DRAW 40*a,b|CIRCLE 99,99,20+b|BEEP .002,b|CLS|\
        RESTORE : READ b,a$|LPRINT #|BORDER 3+a|POKE 22600+b,ABS b|RANDOMIZE ABS b|LET a=POINT (9,9)";
    // With a low RAMTOP, the stack is contended.
    let mut text = format!("1 CLEAR {}\n", pick(dice, "65000|29999|32790|32767|65535"));
    text +=
        "2 LET a=1: LET b=2: LET long=3: LET a$=\"s\": DIM m(3,3): DIM w$(2,5): DEF FN f(x)=x/3\n";
    for line in 10..30 {
        let statement = pick(dice, STATEMENTS);
        text += &format!("{line} {}\n", filled(dice, &statement, 2));
    }
    text + "800 POKE 23692,255: GO TO 10\n900 RETURN : DATA 4,\"data\"\n"
}

#[test]
fn both_games_go_the_same_way() {
    for (name, seed) in ["battleships", "salvo"].into_iter().flat_map(|name| [(name, 0), (name, 1)])
    {
        let machine = started(Game::named(name).unwrap().text(), Model::Spectrum48);
        Twins::of(machine, seed).run_frames(500 * EFFORT, b"\n\n\n\nabcdr1234567", name);
    }
}

#[test]
fn random_programs_go_the_same_way() {
    for seed in 0..6 * EFFORT {
        let text = random_program(&mut Dice::seed_from_u64(seed));
        let model = Model::ALL[seed as usize % Model::ALL.len()];
        Twins::of(started(&text, model), seed).run_frames(200, b"az", &text);
    }
}

/// This takes the ways that the profile never saw, with the stack on the screen, in the ROM or at an edge.
#[test]
fn so_does_a_jump_into_the_rom_with_any_registers() {
    for (seed, model) in (0..).zip(Model::ALL.repeat(2)) {
        let machine = started("10 PRINT SQR RND: GO TO 10", model);
        let mut twins = Twins::of(machine.clone(), seed / 3);
        for _ in 0..500 * EFFORT {
            let (dice, mut cpu) = (&mut twins.dice, machine.cpu.clone());
            [cpu.bc, cpu.de, cpu.hl, cpu.ix] = dice.random::<[u16; 4]>().map(Into::into);
            [cpu.alt_af, cpu.alt_bc, cpu.alt_de, cpu.alt_hl] = dice.random();
            [cpu.a, cpu.f] = dice.random();
            let near: u16 =
                *[dice.random(), 0, 0x4000, 0x5B58, 0x8000, 0xFF00].choose(dice).unwrap();
            cpu.sp = near.wrapping_add_signed(dice.random_range(-12..12));
            cpu.iy = if dice.random_ratio(1, 4) { dice.random::<u16>().into() } else { cpu.iy };
            let code = if dice.random_ratio(1, 8) { PAGING_ROUTINES_IN_RAM } else { 0..RAM_START };
            cpu.pc = dice.random_range(code);
            let paging = Paging(*[0x10, 0x10, 0x00, 0x18, dice.random()].choose(dice).unwrap());
            twins.change(|each| {
                each.cpu = cpu.clone();
                each.memory = machine.memory.clone();
                each.memory.page(paging);
            });
            twins.run_a_little("a jump");
        }
        assert!(twins.has_translated, "no translated code has run");
    }
}

#[test]
fn a_watch_inside_the_translation_is_met() {
    const MULTIPLY_LOOP: u16 = 0x311B;
    let mut twins = Twins::of(started("10 LET a=PI*PI: GO TO 10", Model::Spectrum48), 0);
    twins.watches = Watches::at([MULTIPLY_LOOP]);
    assert!((0..100).any(|_| twins.run_a_little("a watch") == Stop::Watch(MULTIPLY_LOOP)));
}

#[test]
fn so_is_one_in_the_128ks_other_rom_or_its_paging_routines() {
    const RST_28: u16 = 0x0028;
    let [in_editor, in_ram] = [RST_28 + 1, PAGING_ROUTINES_IN_RAM.start + 1];
    for (address, watches) in
        [(in_editor, Watches::at([]).and_in_editor([in_editor])), (in_ram, Watches::at([in_ram]))]
    {
        let mut twins = Twins::of(started("10 LET a=PI: GO TO 10", Model::Spectrum128), 0);
        twins.watches = watches;
        assert!(
            (0..300).filter(|_| twins.run_a_little("a watch") == Stop::Watch(address)).count() > 20
        );
    }
}

#[test]
fn a_stop_at_each_statement_leaves_the_translation_in_use() {
    for model in Model::ALL {
        let mut twins = Twins::of(started("10 LET a=SQR 2: PRINT AT 0,0;a: GO TO 10", model), 1);
        twins.watches = Watches::at([rom::entry::STATEMENT]).and_in_editor([editor::STATEMENT]);
        assert!((0..100).any(|_| matches!(twins.run_a_little("a statement"), Stop::Watch(_))));
        twins.run_frames(30, b"a", "statements");
    }
}

#[test]
fn paging_routines_with_one_byte_changed_run_as_they_are() {
    let machine = started("10 LET a=PI: GO TO 10", Model::Spectrum128);
    for address in PAGING_ROUTINES_IN_RAM {
        let mut twins = Twins::of(machine.clone(), address.into());
        twins.has_translated = true;
        twins.change(|each| each.memory.poke(address, 0));
        twins.run_frames(2, b"a", "changed routines");
    }
}

#[test]
fn a_rom_with_one_byte_changed_runs_as_it_is() {
    /// The INC HL of CH-ADD+1, in the ROM's busiest routine, becomes a HALT.
    const PLACE: usize = 0x0077;
    let mut image = rom::Rom::genuine().image().to_vec();
    image[PLACE] = HALT;
    let mut machine = Machine::new(&rom::Rom::from_image(image).unwrap());
    (machine.cpu.pc, machine.cpu.sp) = (0x0020, 0xFF00);
    machine.run_for(TStates(20_000));
    assert_eq!((machine.cpu.halted, usize::from(machine.cpu.pc)), (true, PLACE + 1));
}

/// A watch that the profile does not know of would turn the translation off.
#[test]
fn the_profile_has_the_watches_of_an_ordinary_run() {
    let profile = include_str!("../../roms/profile/jumps.txt");
    let in_editor = watched_in_editor().into_iter().map(|address| address + 0x8000);
    for address in watched_addresses().into_iter().chain(in_editor) {
        assert!(profile.contains(&format!("watch {address:04X}\n")), "run `make profile`");
    }
}
