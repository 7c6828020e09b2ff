//! Something that the person should know.

use std::fmt;
use std::path::Path;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// What has been done, such as where a file went.
    #[default]
    Info,
    Note,
    Warning,
    Error,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notice {
    pub level: Level,
    pub text: String,
    /// For a window, where it differs.
    pub short_text: Option<String>,
}

impl Notice {
    pub fn info(text: impl Into<String>) -> Self {
        Self { level: Level::Info, text: text.into(), short_text: None }
    }

    pub fn note(text: impl Into<String>) -> Self {
        Self { level: Level::Note, text: text.into(), short_text: None }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { level: Level::Warning, text: text.into(), short_text: None }
    }

    pub fn error(text: impl Into<String>) -> Self {
        Self { level: Level::Error, text: text.into(), short_text: None }
    }

    pub fn is_trouble(&self) -> bool {
        self.level >= Level::Warning
    }

    /// A window names this file, which the text has, without its folder.
    pub fn about(self, path: &Path) -> Self {
        let name = Path::new(path.file_name().unwrap_or_default());
        let short = self.text.replace(&path.display().to_string(), &name.display().to_string());
        Self { short_text: Some(short), ..self }
    }

    pub fn shortened(&self) -> Self {
        Self { text: self.short_text.as_ref().unwrap_or(&self.text).clone(), ..self.clone() }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let label = match self.level {
            Level::Info => "",
            Level::Note => "note: ",
            Level::Warning => "warning: ",
            Level::Error => "error: ",
        };
        write!(formatter, "{label}{}", self.text)
    }
}

impl From<String> for Notice {
    fn from(sentence: String) -> Self {
        Self::info(sentence)
    }
}

impl From<&str> for Notice {
    fn from(sentence: &str) -> Self {
        Self::info(sentence)
    }
}
