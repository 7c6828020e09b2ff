//! Names for people: the ROM's routines, as the Complete Spectrum ROM Disassembly has them, and the
//! system variables, as the Sinclair manual has them.

use std::sync::LazyLock;

pub struct SystemVariable {
    pub address: u16,
    pub length: u16,
    pub name: &'static str,
    pub meaning: &'static str,
}

pub static SYSTEM_VARIABLES: LazyLock<Vec<SystemVariable>> = LazyLock::new(|| {
    let variable = |line: &'static str| {
        let mut fields = line.splitn(4, ' ');
        let (address, length) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        Some(SystemVariable { address, length, name: fields.next()?, meaning: fields.next()? })
    };
    include_str!("system_variables.txt").lines().filter_map(variable).collect()
});

/// In order.
static ROUTINES: LazyLock<Vec<(u16, &str)>> = LazyLock::new(|| {
    let routine = |line: &'static str| {
        let (address, name) = line.split_once(' ')?;
        Some((u16::from_str_radix(address, 16).ok()?, name))
    };
    include_str!("routines.txt").lines().filter_map(routine).collect()
});

impl SystemVariable {
    /// The one that has this byte.
    pub fn at(address: u16) -> Option<&'static Self> {
        SYSTEM_VARIABLES.iter().find(|each| address.wrapping_sub(each.address) < each.length)
    }

    /// Such as `FRAMES+1`.
    pub fn name_for(&self, address: u16) -> String {
        match address - self.address {
            0 => self.name.into(),
            offset => format!("{}+{offset}", self.name),
        }
    }
}

/// The routine that starts here, in the ROM that has BASIC.
pub fn routine_at(address: u16) -> Option<&'static str> {
    Some(ROUTINES[ROUTINES.binary_search_by_key(&address, |each| each.0).ok()?].1)
}

/// Of a routine or a system variable, in any case.
pub fn address_of(name: &str) -> Option<u16> {
    let variables = SYSTEM_VARIABLES.iter().map(|each| (each.address, each.name));
    let mut all = variables.chain(ROUTINES.iter().copied());
    all.find(|(_, each)| each.eq_ignore_ascii_case(name)).map(|(address, _)| address)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spectrum::sysvar;

    #[test]
    fn the_system_variables_leave_no_gap_and_the_routines_are_in_order() {
        let ends = SYSTEM_VARIABLES.iter().map(|each| each.address + each.length);
        let starts = SYSTEM_VARIABLES.iter().skip(1).map(|each| each.address);
        assert!(ends.eq(starts.chain([sysvar::END])));
        assert!(ROUTINES.is_sorted() && address_of("frames") == Some(sysvar::FRAMES.0));
    }
}
