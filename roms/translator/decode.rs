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
    /// It halts, changes IX, IY, I, R or the interrupts, or is some rare form. Only the interpreter runs it.
    Untranslated,
}

pub struct Instruction {
    pub length: u16,
    pub flow: Flow,
    /// EXX or EX AF,AF'.
    pub uses_alternates: bool,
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
        uses_alternates: matches!(bytes, [0x08 | 0xD9, ..]),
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

/// With an index prefix, (HL) takes a displacement.
fn names_memory(opcode: u8) -> bool {
    matches!(opcode, 0x34..=0x36 | 0x70..=0x77) || (0x40..0xC0).contains(&opcode) && opcode & 7 == 6
}

fn flow(opcode: u8) -> Flow {
    match (opcode >> 6, opcode & 7, opcode) {
        (_, _, 0x76 | 0xDD | 0xED | 0xF3 | 0xFB | 0xFD) => Flow::Untranslated,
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
        (_, _, 0x47 | 0x4F | 0x57 | 0x5F) | (1, 5 | 6, _) | (2, 2 | 3, _) => Flow::Untranslated,
        _ => Flow::Next,
    }
}
