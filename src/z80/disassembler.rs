//! An instruction as text, and what a debugger must know of it before it runs.

use super::cpu::Cpu;
use super::flag;

const REGISTERS: [&str; 8] = ["B", "C", "D", "E", "H", "L", "(HL)", "A"];
const CONDITIONS: [&str; 8] = ["NZ", "Z", "NC", "C", "PO", "PE", "P", "M"];
const SUMS: [&str; 8] = ["ADD A,", "ADC A,", "SUB ", "SBC A,", "AND ", "XOR ", "OR ", "CP "];
const SHIFTS: [&str; 8] = ["RLC", "RRC", "RL", "RR", "SLA", "SRA", "SLL", "SRL"];
const ON_A: [&str; 8] = ["RLCA", "RRCA", "RLA", "RRA", "DAA", "CPL", "SCF", "CCF"];
const BLOCKS: [[&str; 4]; 4] = [
    ["LDI", "CPI", "INI", "OUTI"],
    ["LDD", "CPD", "IND", "OUTD"],
    ["LDIR", "CPIR", "INIR", "OTIR"],
    ["LDDR", "CPDR", "INDR", "OTDR"],
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Course {
    #[default]
    Onward,
    /// A call, or anything else that may take long to get to the next instruction.
    Detour,
    Return,
}

#[derive(Default)]
pub struct Instruction {
    /// In Zilog's words, with any number of 16 bits left out.
    parts: (String, String),
    word: Option<u16>,
    pub length: u16,
    pub course: Course,
    /// The addresses that it will write to, if the CPU is about to run it.
    pub writes: Vec<u16>,
}

struct Reader<'a> {
    cpu: &'a Cpu,
    peek: &'a dyn Fn(u16) -> u8,
    address: u16,
    /// What stands in for HL, and its value.
    index: (&'static str, u16),
    has_used_index: bool,
    /// The address of the memory operand, once it has been read.
    operand: Option<u16>,
    instruction: Instruction,
}

/// Stands in the text for the number of 16 bits.
const WORD: &str = "nn";

impl Instruction {
    pub fn at(address: u16, cpu: &Cpu, peek: &dyn Fn(u16) -> u8) -> Self {
        let (index, instruction) = (("HL", cpu.hl.get()), Self::default());
        let mut reader =
            Reader { cpu, peek, address, index, has_used_index: false, operand: None, instruction };
        let text = reader.any();
        let (before, after) = text.split_once(WORD).unwrap_or((&text, ""));
        Self { parts: (before.into(), after.into()), ..reader.instruction }
    }

    /// `name_of` may have a name for an address.
    pub fn text(&self, name_of: impl Fn(u16) -> Option<String>) -> String {
        let word = self.word.map(|word| name_of(word).unwrap_or(format!("${word:04X}")));
        format!("{}{}{}", self.parts.0, word.unwrap_or_default(), self.parts.1)
    }

    /// Whether its number of 16 bits is surely an address, and not a count.
    pub fn has_address(&self) -> bool {
        !self.parts.0.starts_with("LD") || self.parts.0.ends_with('(')
    }
}

impl Reader<'_> {
    fn byte(&mut self) -> u8 {
        self.instruction.length += 1;
        (self.peek)(self.address.wrapping_add(self.instruction.length - 1))
    }

    fn number(&mut self) -> String {
        format!("${:02X}", self.byte())
    }

    fn word(&mut self) -> &'static str {
        self.instruction.word = Some(u16::from_le_bytes([self.byte(), self.byte()]));
        WORD
    }

    fn target(&mut self) -> &'static str {
        let step = self.byte() as i8;
        let next = self.address.wrapping_add(self.instruction.length);
        self.instruction.word = Some(next.wrapping_add_signed(step.into()));
        WORD
    }

    fn hl(&mut self) -> &'static str {
        self.has_used_index = true;
        self.index.0
    }

    fn pair(&mut self, field: u8, last: &'static str) -> &'static str {
        match field {
            0 => "BC",
            1 => "DE",
            2 => self.hl(),
            _ => last,
        }
    }

    fn register(&mut self, field: u8) -> String {
        let (name, (index, base)) = (REGISTERS[usize::from(field)], self.index);
        match name {
            "(HL)" => {
                let step = if self.hl() == "HL" { None } else { Some(self.byte() as i8) };
                self.operand = Some(base.wrapping_add_signed(step.unwrap_or(0).into()));
                step.map_or(name.into(), |step| format!("({index}{step:+})"))
            }
            "H" | "L" if index != "HL" => format!("{}{name}", self.hl()),
            _ => name.into(),
        }
    }

    /// A register that the instruction changes.
    fn changed(&mut self, field: u8) -> String {
        let name = self.register(field);
        self.instruction.writes.extend(self.operand);
        name
    }

    fn store(&mut self, address: u16, length: u16) {
        self.instruction.writes.extend((0..length).map(|offset| address.wrapping_add(offset)));
    }

    fn store_at_word(&mut self, length: u16, source: &str) -> String {
        let text = format!("LD ({}),{source}", self.word());
        self.store(self.instruction.word.unwrap_or_default(), length);
        text
    }

    fn push(&mut self) {
        self.store(self.cpu.sp.wrapping_sub(2), 2);
    }

    fn holds(&self, condition: u8) -> bool {
        let tested =
            [flag::ZERO, flag::CARRY, flag::PARITY, flag::SIGN][usize::from(condition >> 1)];
        (self.cpu.f & tested != 0) == (condition & 1 != 0)
    }

    fn take(&mut self, course: Course, text: String) -> String {
        self.instruction.course = course;
        text
    }

    fn call(&mut self, is_taken: bool, text: String) -> String {
        if is_taken {
            self.push();
        }
        self.take(Course::Detour, text)
    }

    fn any(&mut self) -> String {
        let first = self.byte();
        self.index = match first {
            0xDD => ("IX", self.cpu.ix.get()),
            0xFD => ("IY", self.cpu.iy.get()),
            0xED => return self.extended(),
            _ => return self.main(first),
        };
        let opcode = self.byte();
        let text = self.main(opcode);
        if self.has_used_index {
            return text;
        }
        // The prefix changes nothing, so what follows is shown by itself.
        self.instruction = Instruction { length: 1, ..Instruction::default() };
        format!("DEFB ${first:02X}")
    }

    fn main(&mut self, opcode: u8) -> String {
        // The fields of an opcode: xx yyy zzz, and the top two bits of yyy.
        let (y, z, p) = (opcode >> 3 & 7, opcode & 7, opcode >> 4 & 3);
        let (condition, sum) = (CONDITIONS[usize::from(y)], SUMS[usize::from(y)]);
        match opcode {
            0x00 | 0xDD | 0xED | 0xFD => "NOP".into(),
            0x08 => "EX AF,AF'".into(),
            0x10 => format!("DJNZ {}", self.target()),
            0x18 => format!("JR {}", self.target()),
            0x20 | 0x28 | 0x30 | 0x38 => {
                format!("JR {},{}", CONDITIONS[usize::from(y & 3)], self.target())
            }
            0x02 | 0x12 => {
                self.store([self.cpu.bc, self.cpu.de][usize::from(p)].get(), 1);
                format!("LD ({}),A", self.pair(p, ""))
            }
            0x0A | 0x1A => format!("LD A,({})", self.pair(p, "")),
            0x22 => {
                let source = self.hl();
                self.store_at_word(2, source)
            }
            0x2A => format!("LD {},({})", self.hl(), self.word()),
            0x32 => self.store_at_word(1, "A"),
            0x3A => format!("LD A,({})", self.word()),
            0x00..0x40 => match (z, y & 1) {
                (1, 0) => format!("LD {},{}", self.pair(p, "SP"), self.word()),
                (1, _) => format!("ADD {},{}", self.hl(), self.pair(p, "SP")),
                (3, 0) => format!("INC {}", self.pair(p, "SP")),
                (3, _) => format!("DEC {}", self.pair(p, "SP")),
                (4, _) => format!("INC {}", self.changed(y)),
                (5, _) => format!("DEC {}", self.changed(y)),
                (6, _) => format!("LD {},{}", self.changed(y), self.number()),
                _ => ON_A[usize::from(y)].into(),
            },
            0x76 => self.take(Course::Detour, "HALT".into()),
            // Beside (IX+d), H and L are themselves.
            0x70..0x78 => format!("LD {},{}", self.changed(y), REGISTERS[usize::from(z)]),
            0x40..0x80 if z == 6 => {
                format!("LD {},{}", REGISTERS[usize::from(y)], self.register(z))
            }
            0x40..0x80 => format!("LD {},{}", self.register(y), self.register(z)),
            0x80..0xC0 => format!("{sum}{}", self.register(z)),
            0xC3 => format!("JP {}", self.word()),
            0xC9 => self.take(Course::Return, "RET".into()),
            0xCB => self.bits(),
            0xCD => {
                let text = format!("CALL {}", self.word());
                self.call(true, text)
            }
            0xD3 => format!("OUT ({}),A", self.number()),
            0xD9 => "EXX".into(),
            0xDB => format!("IN A,({})", self.number()),
            0xE3 => {
                self.store(self.cpu.sp, 2);
                format!("EX (SP),{}", self.hl())
            }
            0xE9 => format!("JP ({})", self.hl()),
            0xEB => "EX DE,HL".into(),
            0xF3 => "DI".into(),
            0xF9 => format!("LD SP,{}", self.hl()),
            0xFB => "EI".into(),
            _ => match z {
                0 if self.holds(y) => self.take(Course::Return, format!("RET {condition}")),
                0 => format!("RET {condition}"),
                1 => format!("POP {}", self.pair(p, "AF")),
                2 => format!("JP {condition},{}", self.word()),
                4 => {
                    let text = format!("CALL {condition},{}", self.word());
                    self.call(self.holds(y), text)
                }
                5 => {
                    self.push();
                    format!("PUSH {}", self.pair(p, "AF"))
                }
                6 => format!("{sum}{}", self.number()),
                _ => self.call(true, format!("RST ${:02X}", y * 8)),
            },
        }
    }

    fn bits(&mut self) -> String {
        let indexed = (self.index.0 != "HL").then(|| self.register(6));
        let opcode = self.byte();
        let (y, z) = (opcode >> 3 & 7, opcode & 7);
        let operand = indexed.clone().unwrap_or_else(|| self.register(z));
        let operation = match opcode >> 6 {
            0 => format!("{} ", SHIFTS[usize::from(y)]),
            1 => return format!("BIT {y},{operand}"),
            2 => format!("RES {y},"),
            _ => format!("SET {y},"),
        };
        self.instruction.writes.extend(self.operand);
        // With an index, the result goes to a register as well.
        let copy = indexed.filter(|_| z != 6).map(|_| format!(",{}", REGISTERS[usize::from(z)]));
        format!("{operation}{operand}{}", copy.unwrap_or_default())
    }

    fn extended(&mut self) -> String {
        let opcode = self.byte();
        let (y, z, p) = (opcode >> 3 & 7, opcode & 7, opcode >> 4 & 3);
        let (register, pair) = (REGISTERS[usize::from(y)], self.pair(p, "SP"));
        match (opcode, z, y & 1) {
            (0x70, ..) => "IN F,(C)".into(),
            (0x71, ..) => "OUT (C),0".into(),
            (0x4D, ..) => self.take(Course::Return, "RETI".into()),
            (0x40..0x80, 0, _) => format!("IN {register},(C)"),
            (0x40..0x80, 1, _) => format!("OUT (C),{register}"),
            (0x40..0x80, 2, 0) => format!("SBC HL,{pair}"),
            (0x40..0x80, 2, _) => format!("ADC HL,{pair}"),
            (0x40..0x80, 3, 0) => self.store_at_word(2, pair),
            (0x40..0x80, 3, _) => format!("LD {pair},({})", self.word()),
            (0x40..0x80, 4, _) => "NEG".into(),
            (0x40..0x80, 5, _) => self.take(Course::Return, "RETN".into()),
            (0x40..0x80, 6, _) => format!("IM {}", (y & 3).saturating_sub(1)),
            (0x40..0x60, ..) => ["LD I,A", "LD R,A", "LD A,I", "LD A,R"][usize::from(y)].into(),
            (0x67 | 0x6F, ..) => {
                self.store(self.cpu.hl.get(), 1);
                if opcode == 0x67 { "RRD" } else { "RLD" }.into()
            }
            (0xA0..0xC0, 0..4, _) => {
                let written = [Some(self.cpu.de), None, Some(self.cpu.hl), None][usize::from(z)];
                self.instruction.writes.extend(written.map(|pair| pair.get()));
                let course = if y >= 6 { Course::Detour } else { Course::Onward };
                self.take(course, BLOCKS[usize::from(y - 4)][usize::from(z)].into())
            }
            _ => format!("DEFB $ED,${opcode:02X}"),
        }
    }
}
