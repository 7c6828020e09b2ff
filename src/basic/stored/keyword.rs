//! The 91 keywords, the 128K's two and the Timex's six, each stored as one byte.

use std::sync::LazyLock;

macro_rules! keywords {
    ($($name:ident $text:literal,)*) => {
        /// In the order of their codes, but for the 128K's and the Timex's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Keyword { $($name,)* }
        const TABLE: &[(Keyword, &str)] = &[$((Keyword::$name, $text),)*];
    };
}

keywords! {
    Rnd "RND", Inkey "INKEY$", Pi "PI", Fn "FN", Point "POINT", Screen "SCREEN$", Attr "ATTR",
    At "AT", Tab "TAB", ValString "VAL$", Code "CODE", Val "VAL", Len "LEN", Sin "SIN", Cos "COS",
    Tan "TAN", Asn "ASN", Acs "ACS", Atn "ATN", Ln "LN", Exp "EXP", Int "INT", Sqr "SQR", Sgn "SGN",
    Abs "ABS", Peek "PEEK", In "IN", Usr "USR", Str "STR$", Chr "CHR$", Not "NOT", Bin "BIN",
    Or "OR", And "AND", LessOrEqual "<=", GreaterOrEqual ">=", NotEqual "<>", Line "LINE",
    Then "THEN", To "TO", Step "STEP", DefFn "DEF FN", Cat "CAT", Format "FORMAT", Move "MOVE",
    Erase "ERASE", Open "OPEN #", Close "CLOSE #", Merge "MERGE", Verify "VERIFY", Beep "BEEP",
    Circle "CIRCLE", Ink "INK", Paper "PAPER", Flash "FLASH", Bright "BRIGHT", Inverse "INVERSE",
    Over "OVER", Out "OUT", Lprint "LPRINT", Llist "LLIST", Stop "STOP", Read "READ", Data "DATA",
    Restore "RESTORE", New "NEW", Border "BORDER", Continue "CONTINUE", Dim "DIM", Rem "REM",
    For "FOR", GoTo "GO TO", GoSub "GO SUB", Input "INPUT", Load "LOAD", List "LIST", Let "LET",
    Pause "PAUSE", Next "NEXT", Poke "POKE", Print "PRINT", Plot "PLOT", Run "RUN", Save "SAVE",
    Randomize "RANDOMIZE", If "IF", Cls "CLS", Draw "DRAW", Clear "CLEAR", Return "RETURN",
    Copy "COPY", Spectrum "SPECTRUM", Play "PLAY", OnErr "ON ERR", Stick "STICK", Sound "SOUND",
    Free "FREE", Reset "RESET", Delete "DELETE",
}

pub const FIRST_CODE: u8 = 165;

impl Keyword {
    /// These have the codes of the last two UDGs, and are keywords only at the start of a statement.
    pub const OF_128K: [Self; 2] = [Self::Spectrum, Self::Play];

    /// On a Spectrum their codes are `{`, `|`, `}`, `~`, `©` and the DELETE key.
    pub const OF_TIMEX: [Self; 6] =
        [Self::OnErr, Self::Stick, Self::Sound, Self::Free, Self::Reset, Self::Delete];

    /// The 48K's.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE[..Self::Spectrum as usize].iter().map(|(keyword, _)| *keyword)
    }

    /// Those of the 48K whose text starts with this byte.
    pub fn starting_with(first: u8) -> impl Iterator<Item = Self> {
        static BY_FIRST: LazyLock<[Vec<Keyword>; 256]> = LazyLock::new(|| {
            let starts =
                |first: usize, keyword: Keyword| usize::from(keyword.text().as_bytes()[0]) == first;
            std::array::from_fn(|first| {
                Keyword::all().filter(|&each| starts(first, each)).collect()
            })
        });
        BY_FIRST[usize::from(first)].iter().copied()
    }

    pub fn of_128k(code: u8) -> Option<Self> {
        Self::OF_128K.into_iter().find(|keyword| keyword.code() == code)
    }

    pub fn of_timex(code: u8) -> Option<Self> {
        Self::OF_TIMEX.into_iter().find(|keyword| keyword.code() == code)
    }

    pub fn from_code(code: u8) -> Option<Self> {
        TABLE.get(usize::from(code.checked_sub(FIRST_CODE)?)).map(|(keyword, _)| *keyword)
    }

    /// The keyword that is exactly this word, in any case.
    pub fn named(word: &str) -> Option<Self> {
        let letters = |keyword: &Self| keyword.text().bytes().filter(|&byte| byte != b' ');
        Self::all()
            .find(|keyword| letters(keyword).eq(word.bytes().map(|b| b.to_ascii_uppercase())))
    }

    pub const fn code(self) -> u8 {
        match self {
            Self::Spectrum => FIRST_CODE - 2,
            Self::Play => FIRST_CODE - 1,
            Self::OnErr | Self::Stick | Self::Sound | Self::Free | Self::Reset => {
                b'{' + (self as u8 - Self::OnErr as u8)
            }
            Self::Delete => 12,
            _ => FIRST_CODE + self as u8,
        }
    }

    pub fn text(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub fn starts_statement(self) -> bool {
        self >= Self::DefFn && !self.is_function()
    }

    /// Whether it can begin an operand.
    pub fn is_function(self) -> bool {
        self <= Self::Bin && !matches!(self, Self::At | Self::Tab)
            || matches!(self, Self::Stick | Self::Free)
    }

    pub fn is_operator(self) -> bool {
        (Self::Or..=Self::NotEqual).contains(&self)
    }

    /// Whether it is a word that comes after an operand.
    pub fn is_infix_word(self) -> bool {
        matches!(self, Self::Or | Self::And | Self::Then | Self::To | Self::Step)
    }

    pub fn is_colour(self) -> bool {
        (Self::Ink..=Self::Over).contains(&self)
    }

    pub fn is_whole_operand(self) -> bool {
        self <= Self::Pi || self == Self::Free
    }

    /// Whether a statement may end with it.
    pub fn can_end_statement(self) -> bool {
        use Keyword::*;
        self.is_whole_operand()
            || matches!(self, Screen | Code | Bin | Cat | Lprint | Llist | Stop | Restore | New)
            || matches!(self, Continue | Rem | List | Print | Run | Randomize | Cls | Clear)
            || matches!(self, Return | Copy)
    }

    /// With the spaces that LIST would give it, and any that keeps it from running into a name.
    pub fn add_to(self, text: &mut String) {
        let (space_before, space_after) = self.spacing();
        let would_run_on = text.ends_with(|last: char| last.is_ascii_alphanumeric())
            && self.text().starts_with(char::is_alphabetic);
        if (space_before || would_run_on) && !text.is_empty() && !text.ends_with(' ') {
            text.push(' ');
        }
        *text += self.text();
        text.extend(space_after.then_some(' '));
    }

    /// Whether LIST puts a space before it, and after it.
    pub fn spacing(self) -> (bool, bool) {
        let is_symbol = (Self::LessOrEqual..=Self::NotEqual).contains(&self);
        let has_stream = matches!(self, Self::Open | Self::Close);
        (
            self >= Self::Or && !is_symbol && !self.is_function(),
            !self.is_whole_operand() && !is_symbol && !has_stream,
        )
    }
}
