//! Plain RAM, with a record of what the CPU did to it.

use typein::z80::{Bus, Cpu};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycle {
    Fetch(u16, u8),
    Read(u16, u8),
    Write(u16, u8),
    /// One T-state.
    Idle(u16),
    Input(u16, u8),
    Output(u16, u8),
    Acknowledge,
}

impl Cycle {
    pub fn length(self) -> usize {
        match self {
            Self::Idle(_) => 1,
            Self::Read(..) | Self::Write(..) => 3,
            Self::Fetch(..) | Self::Input(..) | Self::Output(..) => 4,
            Self::Acknowledge => 7,
        }
    }
}

pub struct Board {
    pub memory: Vec<u8>,
    pub cycles: Vec<Cycle>,
    /// What a port or an interrupting device gives. `None` is the port's high byte.
    pub data: Option<u8>,
    instructions_left: u32,
    left_in_stretch: u32,
}

impl Board {
    pub fn filled_with(pattern: &[u8]) -> Self {
        let memory = pattern.repeat(0x10000 / pattern.len());
        Self { memory, cycles: Vec::new(), data: None, instructions_left: 0, left_in_stretch: 0 }
    }

    pub fn put(&mut self, address: u16, bytes: &[u8]) {
        self.memory[address.into()..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn t_states(&self) -> usize {
        self.cycles.iter().map(|cycle| cycle.length()).sum()
    }

    /// One instruction, or one prefix that another overrides.
    pub fn step(&mut self, cpu: &mut Cpu) {
        self.run(cpu, 1);
    }

    pub fn run(&mut self, cpu: &mut Cpu, instructions: u32) {
        self.instructions_left = instructions;
        cpu.run(self);
    }

    fn note(&mut self, cycle: fn(u16, u8) -> Cycle, address: u16, value: u8) -> u8 {
        self.cycles.push(cycle(address, value));
        value
    }
}

impl Bus for &mut Board {
    fn begin_stretch(&mut self, most_instructions: u32) -> bool {
        self.left_in_stretch = self.instructions_left.min(most_instructions);
        self.instructions_left -= self.left_in_stretch;
        self.left_in_stretch > 0
    }

    fn begin_instruction(&mut self, _: u16) -> bool {
        self.left_in_stretch.checked_sub(1).inspect(|&left| self.left_in_stretch = left).is_some()
    }

    #[inline(never)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.note(Cycle::Fetch, address, self.peek(address))
    }

    #[inline(never)]
    fn read(&mut self, address: u16) -> u8 {
        self.note(Cycle::Read, address, self.peek(address))
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8) {
        self.memory[usize::from(address)] = self.note(Cycle::Write, address, value);
    }

    #[inline(never)]
    fn idle(&mut self, address: u16, t_states: u8) {
        self.cycles.extend((0..t_states).map(|_| Cycle::Idle(address)));
    }

    fn input(&mut self, port: u16) -> u8 {
        self.note(Cycle::Input, port, self.data.unwrap_or((port >> 8) as u8))
    }

    fn output(&mut self, port: u16, value: u8) {
        self.note(Cycle::Output, port, value);
    }

    fn acknowledge_interrupt(&mut self) -> u8 {
        self.cycles.push(Cycle::Acknowledge);
        self.data.unwrap_or(0xFF)
    }

    fn peek(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    fn end_run(&mut self) {}
}
