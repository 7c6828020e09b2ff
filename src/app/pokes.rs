//! POKEs that a person types, and cheats that can be turned on and off.

use crate::formats::pok::{Cheat, Poke};
use crate::spectrum::memory::{Memory, PAGE_SIZE, RAM_START};

/// Such as `35899,0`, or `POKE 35899,0: POKE 34483,195`.
pub(super) fn typed_pokes(text: &str) -> Result<Vec<(u16, u8)>, String> {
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

pub(super) fn typed_value(text: &str) -> Result<u8, String> {
    text.trim().parse().map_err(|_| "A value is from 0 to 255.".into())
}

pub(super) struct Switch {
    pub cheat: Cheat,
    /// While the cheat is on, the bytes that it has replaced.
    replaced: Option<Vec<u8>>,
}

impl From<Cheat> for Switch {
    fn from(cheat: Cheat) -> Self {
        Self { cheat, replaced: None }
    }
}

impl Switch {
    pub fn is_on(&self) -> bool {
        self.replaced.is_some()
    }

    pub fn needs_value(&self) -> bool {
        self.cheat.pokes.iter().any(|poke| poke.value.is_none())
    }

    pub fn turn_on(&mut self, memory: &mut Memory, chosen: u8) -> Result<(), String> {
        let replaced: Option<Vec<u8>> =
            self.cheat.pokes.iter().map(|poke| byte_at(poke, memory)).collect();
        self.replaced = Some(replaced.ok_or("That cheat is for a 128K.")?);
        self.cheat.pokes.iter().for_each(|poke| put(poke, poke.value.unwrap_or(chosen), memory));
        Ok(())
    }

    pub fn turn_off(&mut self, memory: &mut Memory) {
        for (poke, byte) in self.cheat.pokes.iter().zip(self.replaced.take().unwrap_or_default()) {
            put(poke, byte, memory);
        }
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
