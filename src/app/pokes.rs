//! POKEs that a person types, and cheats that can be turned on and off.

use crate::formats::pok::Cheat;
use crate::spectrum::memory::{Memory, RAM_START};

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
        if self
            .cheat
            .pokes
            .iter()
            .any(|poke| poke.bank.is_some_and(|bank| bank != bank_of_48k(poke.address)))
        {
            return Err("That cheat is for a 128K.".into());
        }
        self.replaced =
            Some(self.cheat.pokes.iter().map(|poke| memory.peek(poke.address)).collect());
        self.cheat
            .pokes
            .iter()
            .for_each(|poke| memory.poke(poke.address, poke.value.unwrap_or(chosen)));
        Ok(())
    }

    pub fn turn_off(&mut self, memory: &mut Memory) {
        for (poke, byte) in self.cheat.pokes.iter().zip(self.replaced.take().unwrap_or_default()) {
            memory.poke(poke.address, byte);
        }
    }
}

/// The 128K's bank that stands where a 48K has this address.
fn bank_of_48k(address: u16) -> u8 {
    [0, 5, 2, 0][usize::from(address >> 14)]
}
