//! POKEs that a person types, and cheats that can be turned on and off.

use crate::app::preferences::{CheatSetting, ProgramSettings};
use crate::formats::pok::{Cheat, Poke};
use crate::spectrum::memory::{Memory, PAGE_SIZE, RAM_START};

/// Such as `35899,0`, or `POKE 35899,0: POKE 34483,195`.
pub fn typed_pokes(text: &str) -> Result<Vec<(u16, u8)>, String> {
    let poke = |text: &str| {
        let text = text.trim().to_ascii_lowercase();
        let fields: Vec<&str> = text
            .trim_start_matches("poke")
            .split([',', ' '])
            .filter(|field| !field.is_empty())
            .collect();
        let [address, value] = fields[..] else {
            return Err("Give an address and a value.".to_owned());
        };
        let address = address.parse().ok().filter(|&address| address >= RAM_START);
        Ok((address.ok_or(format!("RAM is from {RAM_START} to 65535."))?, typed_value(value)?))
    };
    text.split([':', ';']).map(poke).collect()
}

pub fn typed_value(text: &str) -> Result<u8, String> {
    text.trim().parse().map_err(|_| "A value is from 0 to 255.".into())
}

pub struct Switch {
    pub cheat: Cheat,
    /// What its setting is remembered under.
    pub key: String,
    pub setting: CheatSetting,
}

impl Switch {
    pub fn all(cheats: Vec<Cheat>, remembered: &ProgramSettings) -> Vec<Self> {
        let switch = |(cheat, number): (Cheat, usize)| {
            let key = format!("{number} {}", cheat.name);
            Self { setting: remembered.cheats.get(&key).cloned().unwrap_or_default(), cheat, key }
        };
        cheats.into_iter().zip(1..).map(switch).collect()
    }

    pub fn needs_value(&self) -> bool {
        self.cheat.pokes.iter().any(|poke| poke.value.is_none())
    }

    /// `None` if the machine does not have one of its banks.
    fn bytes_in(&self, memory: &Memory) -> Option<Vec<u8>> {
        self.cheat.pokes.iter().map(|poke| byte_at(poke, memory)).collect()
    }

    fn values(&self) -> Vec<u8> {
        self.cheat.pokes.iter().map(|poke| poke.value.unwrap_or(self.setting.value)).collect()
    }

    pub fn fits(&self, memory: &Memory) -> bool {
        self.bytes_in(memory).is_some()
    }

    pub fn is_in(&self, memory: &Memory) -> bool {
        self.bytes_in(memory) == Some(self.values())
    }

    /// Makes its POKEs if it is on, and undoes them if it is off.
    pub fn apply(&mut self, memory: &mut Memory) {
        let bytes = match (self.setting.is_on, self.is_in(memory), self.bytes_in(memory)) {
            (true, false, Some(old)) => {
                self.setting.replaced = old;
                self.values()
            }
            (false, true, _) => self.setting.replaced.clone(),
            _ => return,
        };
        self.cheat.pokes.iter().zip(bytes).for_each(|(poke, byte)| put(poke, byte, memory));
    }
}

/// `None` if the machine does not have its bank.
fn byte_at(poke: &Poke, memory: &Memory) -> Option<u8> {
    poke.bank.map_or(Some(memory.peek(poke.address)), |bank| {
        memory.bank(bank).get(usize::from(poke.address) % PAGE_SIZE).copied()
    })
}

fn put(poke: &Poke, value: u8, memory: &mut Memory) {
    match poke.bank {
        Some(bank) => memory.write_to_bank(bank, usize::from(poke.address) % PAGE_SIZE, &[value]),
        None => memory.poke(poke.address, value),
    }
}
