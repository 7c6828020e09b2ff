//! The games that are built in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    Battleships,
    Salvo,
}

impl Game {
    pub const ALL: [Self; 2] = [Self::Battleships, Self::Salvo];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Battleships => "battleships",
            Self::Salvo => "salvo",
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Battleships => include_str!("../../../basic/battleships.bas"),
            Self::Salvo => include_str!("../../../basic/salvo.bas"),
        }
    }

    /// How to play, as the comments that would open a listing.
    pub fn instructions(self) -> &'static str {
        match self {
            Self::Battleships => include_str!("../../../basic/battleships.txt"),
            Self::Salvo => self.text(),
        }
    }
}
