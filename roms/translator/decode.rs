//! As much about a Z80 instruction as it takes to follow code: its length, and how it can jump.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Next,
    /// To one place that its own bytes give, or on to the next. A block instruction jumps to itself.
    Jump,
    Call,
    Return,
    /// To the address in a register.
    Computed,
    /// It reads or writes a port, which can change the paging.
    Port,
    /// It halts, loads SP, changes IX, IY, I, R or the interrupt mode, or is some rare form. Only the
    /// interpreter runs it.
    Untranslated,
}

/// As `Cpu::take_from` numbers them.
const BC: u8 = 1 << 0;
const DE: u8 = 1 << 1;
const HL: u8 = 1 << 2;
const SP: u8 = 1 << 3;
const ALTERNATES: u8 = 1 << 4;
const INTERRUPTS: u8 = 1 << 5;

pub struct Instruction {
    pub length: u16,
    pub flow: Flow,
    /// A bit for each of the registers below that it may change.
    pub changes: u8,
    pub uses_iy: bool,
    /// What it adds to SP. For a call or a return, that is when it is taken.
    pub stack_change: Option<i32>,
    pub is_conditional: bool,
    /// No fewer than it can take, where nothing is contended.
    pub most_t_states: u32,
    /// The method of `Execution` that runs it.
    pub method: String,
}

pub fn decode(bytes: &[u8]) -> Instruction {
    let (length, flow, method) = match *bytes {
        [0xCB, opcode, ..] => (2, Flow::Next, format!("known_bits::<{opcode:#04X}>")),
        [0xED, opcode, ..] => (
            if opcode & 0xC7 == 0x43 { 4 } else { 2 },
            extended_flow(opcode),
            format!("known_extended::<{opcode:#04X}>"),
        ),
        [prefix @ (0xDD | 0xFD), opcode, _, last, ..] => {
            let index = if prefix == 0xDD { "IX" } else { "IY" };
            match opcode {
                0xCB => (4, Flow::Next, format!("known_indexed_bits::<{last:#04X}, {index}>")),
                _ if names_memory(opcode) || opcode == 0xE9 => (
                    1 + length(opcode) + u16::from(names_memory(opcode)),
                    flow(opcode),
                    format!("known::<{opcode:#04X}, {index}>"),
                ),
                _ => (1 + length(opcode), Flow::Untranslated, String::new()),
            }
        }
        [opcode, ..] => (length(opcode), flow(opcode), format!("known::<{opcode:#04X}, HL>")),
        [] => (1, Flow::Untranslated, String::new()),
    };
    let most_t_states = match *bytes {
        [0x40..=0xBF, ..] => 7,
        [0xCB, ..] => 15,
        [0xDD | 0xE3 | 0xED | 0xFD, ..] => 23,
        _ => [11, 13, 17][usize::from(length - 1)],
    };
    Instruction {
        length,
        flow,
        changes: changes(bytes),
        uses_iy: matches!(bytes, [0xFD, ..]),
        stack_change: bytes.first().and_then(|&opcode| stack_change(opcode)),
        is_conditional: matches!(bytes, [0xC0..=0xFF, ..]) && bytes[0] & 1 == 0,
        most_t_states,
        method,
    }
}

fn length(opcode: u8) -> u16 {
    match (opcode >> 6, opcode & 7, opcode) {
        (_, _, 0x01 | 0x11 | 0x21 | 0x31 | 0x22 | 0x2A | 0x32 | 0x3A | 0xC3 | 0xCD)
        | (3, 2 | 4, _) => 3,
        (0 | 3, 6, _) | (0, 0, 0x10..) | (_, _, 0xD3 | 0xDB) => 2,
        _ => 1,
    }
}

fn changes(bytes: &[u8]) -> u8 {
    let pair = |field: u8| [BC, DE, HL, 0][usize::from(field & 3)];
    match *bytes {
        [0xCB, 0x40..=0x7F, ..] | [0xDD | 0xFD, 0xCB, _, 0x40..=0x7F, ..] => 0,
        [0xCB, opcode, ..] | [0xDD | 0xFD, 0xCB, _, opcode, ..] => pair(opcode >> 1),
        [0xDD | 0xFD, ref rest @ ..] => changes(rest),
        [0xED, ..] => BC | DE | HL,
        [0x08, ..] => ALTERNATES,
        [0xD9, ..] => BC | DE | HL | ALTERNATES,
        [0xF3 | 0xFB, ..] => INTERRUPTS,
        [0x10, ..] => BC,
        [0xEB, ..] => DE | HL,
        [0x09 | 0x19 | 0x29 | 0x39 | 0x2A | 0xE3, ..] => HL,
        [opcode @ (0xC1 | 0xD1 | 0xE1), ..] => pair(opcode >> 4) | SP,
        [opcode, ..] if stack_change(opcode).is_some() => SP,
        [opcode @ 0x40..=0x6F, ..] => pair(opcode >> 4),
        [opcode @ ..0x30, ..] if matches!(opcode & 7, 1 | 3..=6) => pair(opcode >> 4),
        _ => 0,
    }
}

/// `None` if it leaves the stack alone.
fn stack_change(opcode: u8) -> Option<i32> {
    match (flow(opcode), opcode) {
        (Flow::Call, _) | (_, 0xC5 | 0xD5 | 0xE5 | 0xF5) => Some(-2),
        (Flow::Return, _) | (_, 0xC1 | 0xD1 | 0xE1 | 0xF1) => Some(2),
        (_, 0x33) => Some(1),
        (_, 0x3B) => Some(-1),
        (_, 0xE3) => Some(0),
        _ => None,
    }
}

/// With an index prefix, (HL) takes a displacement.
fn names_memory(opcode: u8) -> bool {
    matches!(opcode, 0x34..=0x36 | 0x70..=0x77) || (0x40..0xC0).contains(&opcode) && opcode & 7 == 6
}

fn flow(opcode: u8) -> Flow {
    match (opcode >> 6, opcode & 7, opcode) {
        (_, _, 0x31 | 0x76 | 0xDD | 0xED | 0xF9 | 0xFD) => Flow::Untranslated,
        (0, 0, 0x10..) | (3, 2, _) | (_, _, 0xC3) => Flow::Jump,
        (3, 4 | 7, _) | (_, _, 0xCD) => Flow::Call,
        (3, 0, _) | (_, _, 0xC9) => Flow::Return,
        (_, _, 0xE9) => Flow::Computed,
        (_, _, 0xD3 | 0xDB) => Flow::Port,
        _ => Flow::Next,
    }
}

fn extended_flow(opcode: u8) -> Flow {
    match (opcode >> 6, opcode & 7, opcode) {
        (_, _, 0xB0 | 0xB1 | 0xB8 | 0xB9) => Flow::Jump,
        (1, 0 | 1, _) => Flow::Port,
        (_, _, 0x47 | 0x4F | 0x57 | 0x5F | 0x7B) | (1, 5 | 6, _) | (2, 2 | 3, _) => {
            Flow::Untranslated
        }
        _ => Flow::Next,
    }
}
