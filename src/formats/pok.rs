//! POK files: cheats, each a name and a list of POKEs.

use super::error::{FormatError, Result};

/// In place of a value, it means that the player is asked for one.
const ASK: u16 = 256;
/// In place of a bank, it means whatever is paged in.
const ANY_BANK: u8 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cheat {
    pub name: String,
    pub pokes: Vec<Poke>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Poke {
    /// Of a 128K's RAM.
    pub bank: Option<u8>,
    pub address: u16,
    /// `None` if the player chooses it.
    pub value: Option<u8>,
}

/// The bank, the address, the value and the byte that was there.
fn poke(fields: &str) -> Option<Poke> {
    let numbers: Vec<u16> =
        fields.split_whitespace().map(|field| field.parse().ok()).collect::<Option<_>>()?;
    let [bank, address, value @ ..=ASK, ..] = numbers[..] else { return None };
    let bank = u8::try_from(bank).ok().filter(|bank| bank & ANY_BANK == 0);
    Some(Poke { bank, address, value: value.try_into().ok() })
}

pub fn read(bytes: &[u8]) -> Result<Vec<Cheat>> {
    let text = super::text::decode(bytes, encoding_rs::WINDOWS_1252);
    let mut cheats: Vec<Cheat> = Vec::new();
    for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        let mut characters = line.trim().chars();
        match (characters.next(), cheats.last_mut()) {
            (None, _) => {}
            (Some('Y'), _) => break,
            (Some('N'), _) => {
                cheats.push(Cheat { name: characters.as_str().trim().into(), pokes: Vec::new() })
            }
            (Some('M' | 'Z'), Some(cheat)) if let Some(poke) = poke(characters.as_str()) => {
                cheat.pokes.push(poke)
            }
            _ => {
                return Err(FormatError::Refused(format!(
                    "line {} is neither a name nor a POKE",
                    index + 1
                )));
            }
        }
    }
    if cheats.is_empty() {
        Err(FormatError::Refused("it has no cheats".into()))
    } else {
        Ok(cheats)
    }
}
