//! Saves and restores a device's fields as a row of numbers.

use super::timing::TStates;

/// The same walk over the fields saves them to a `Vec` and restores them from a slice.
/// Add fields only at the end.
pub(super) trait StateCodec {
    fn number(&mut self, value: &mut u32);

    fn count(&mut self, value: &mut usize) {
        let mut number = *value as u32;
        self.number(&mut number);
        *value = number as usize;
    }

    fn byte(&mut self, value: &mut u8) {
        let mut number = u32::from(*value);
        self.number(&mut number);
        *value = number as u8;
    }

    fn flag(&mut self, value: &mut bool) {
        let mut number = u32::from(*value);
        self.number(&mut number);
        *value = number != 0;
    }

    /// A moment to come, kept as the time until it.
    fn moment(&mut self, now: TStates, value: &mut TStates) {
        let mut wait = u32::try_from((*value - now).0).unwrap_or(u32::MAX);
        self.number(&mut wait);
        *value = if wait == u32::MAX { TStates::NEVER } else { now + TStates(wait.into()) };
    }
}

impl StateCodec for Vec<u8> {
    fn number(&mut self, value: &mut u32) {
        self.extend(value.to_le_bytes());
    }
}

impl StateCodec for &[u8] {
    fn number(&mut self, value: &mut u32) {
        if let Some((bytes, rest)) = self.split_first_chunk() {
            (*value, *self) = (u32::from_le_bytes(*bytes), rest);
        }
    }
}
